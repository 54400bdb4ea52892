"""Showing where a value came from."""
