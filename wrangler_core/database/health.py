"""Whether a database can be used, and how its schema differs from the one that we made."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, String

from wrangler_core.database.backend import Backend, State, Unusable
from wrangler_core.database.connection import explained
from wrangler_core.database.live_schema import LiveColumn, live_columns
from wrangler_core.database.migrate import format_problem, stored_version
from wrangler_core.database.model import metadata
from wrangler_core.database.server import READS_BLOCK


@dataclass(frozen=True)
class DatabaseCheck:
    name: str
    state: State
    message: str
    read_only: bool = False
    format: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.state == "ready"


def check(backend: Backend) -> DatabaseCheck:
    """Changes nothing."""
    if backend.file and not backend.file.exists():
        return DatabaseCheck(backend.name, "empty", f"{backend.name} is created when it is first opened.")
    try:
        with explained(backend), backend.engine.connect() as connection:
            return _check(backend, connection)
    except Unusable as problem:
        return DatabaseCheck(backend.name, problem.state, str(problem))


def _check(backend: Backend, connection: Connection) -> DatabaseCheck:
    name, version = backend.name, stored_version(connection)
    if problem := format_problem(backend, connection):
        return DatabaseCheck(name, problem.state, str(problem), format=version)
    live = {table: {column.name: column for column in found} for table, found in live_columns(connection).items()}
    if missing := tuple(_missing(live)):
        return DatabaseCheck(
            name, "damaged", f"{name} lacks parts of its schema. Restore them.", False, version, missing
        )
    notes = list(_changes(live))
    if not backend.file and connection.scalar(READS_BLOCK):
        notes.append("READ_COMMITTED_SNAPSHOT is off, so browsing waits while a load runs. Ask a DBA to turn it on.")
    read_only = backend.read_only
    message = f"{name} is ready{', for browsing only' if read_only else ''} (format {version})."
    return DatabaseCheck(name, "ready", message, read_only, version, tuple(notes))


def _missing(live: dict[str, dict[str, LiveColumn]]) -> Iterator[str]:
    for table in metadata.sorted_tables:
        if table.name not in live:
            yield f"The table {table.name} is missing."
        else:
            yield from (
                f"The column {table.name}.{c.name} is missing." for c in table.c if c.name not in live[table.name]
            )


def _changes(live: dict[str, dict[str, LiveColumn]]) -> Iterator[str]:
    for table in metadata.sorted_tables:
        for name, column in live[table.name].items():
            if name not in table.c:
                warning = "" if column.nullable else " It is NOT NULL, so no row can land unless it has a default."
                yield f"{table.name}.{name} ({column.data_type}) was added.{warning}"
            elif isinstance(ours := table.c[name].type, String) and ours.length != column.width:
                yield f"{table.name}.{name} takes {column.width or 'any number of'} characters, not {ours.length}."
