"""The parts of a Workspace."""

from wrangler_core.database.connection import Database


class Facet:
    """A group of related calls. They are safe from any thread, and take and return plain data."""

    def __init__(self, database: Database) -> None:
        self._database = database
