"""Vocabulary, reference codes and icons: data, not code."""
