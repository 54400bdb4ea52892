"""Well logs: LAS, DLIS and LIS. Each module has `read`, and `samples` for the values of one log."""
