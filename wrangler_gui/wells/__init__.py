"""The well page."""
