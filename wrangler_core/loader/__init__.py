"""The Data Assistant: plans and loads spreadsheets."""
