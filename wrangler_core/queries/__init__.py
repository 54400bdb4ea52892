"""The read side, for the window and the command line."""
