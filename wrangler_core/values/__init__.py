"""Small values that every other package shares, each with one rule in one function."""
