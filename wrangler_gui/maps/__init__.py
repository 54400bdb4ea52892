"""The map, drawn from the database alone."""
