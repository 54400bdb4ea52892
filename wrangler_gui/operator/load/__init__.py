"""The Data Assistant: the mapping editor and the directory load."""
