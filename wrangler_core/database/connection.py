"""Opening a database, and taking turns to write to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from wrangler_core.database.backend import Backend
from wrangler_core.database.migrate import ensure_current
from wrangler_core.database.sqlite import SqliteFile
from wrangler_core.values.events import Monitor
from wrangler_core.values.paths import typed_path
from wrangler_core.values.problems import UsageError, WranglerError


def backend_for(target: str) -> Backend:
    """`target` is the path of a SQLite file or a SQLAlchemy URL."""
    scheme, is_url, rest = target.partition("://")
    if not is_url or scheme.startswith("sqlite"):
        return SqliteFile(Path(typed_path(rest.removeprefix("/") if is_url else target)))
    raise UsageError("The database must be a file path, or a URL that starts with mssql+pyodbc://.")


class Database:
    """Safe to share between threads: each `read` and `write` has a connection of its own."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        with self._explained():
            ensure_current(backend)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._explained(), self.backend.engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self, monitor: Monitor | None = None) -> Iterator[Connection]:
        """One transaction: all of it is kept, or none."""
        with self.sole_writer(monitor), self.backend.engine.begin() as connection:
            yield connection

    @contextmanager
    def sole_writer(self, monitor: Monitor | None = None) -> Iterator[None]:
        """Keep other writers out across several transactions. One who has to wait is told."""
        with self._explained(), self.backend.writer_lock(monitor or Monitor()):
            yield

    def close(self) -> None:
        self.backend.engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            if message := self.backend.explain(error):
                raise WranglerError(message) from error
            raise
