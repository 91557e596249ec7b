"""The running program: settings, the Discord client, the service and the command line."""
