"""What joins the features to Discord: the dispatcher of clicks, and the service's `Platform`."""
