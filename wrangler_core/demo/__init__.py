"""A small invented field, written as a real share."""

__all__: list[str] = []
