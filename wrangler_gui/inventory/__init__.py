"""The inventory tree."""
