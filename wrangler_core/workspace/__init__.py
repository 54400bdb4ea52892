"""The public API, which the window and the command line both call."""
