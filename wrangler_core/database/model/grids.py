"""Tables found in crawled files, kept so that they can be tested again."""
