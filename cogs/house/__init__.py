"""`/house`: what a server's admins can do."""
