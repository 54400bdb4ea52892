"""Decides what a grid holds, and which column is which."""
