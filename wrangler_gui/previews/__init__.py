"""The preview of a file."""
