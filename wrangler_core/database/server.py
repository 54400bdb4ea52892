"""A team's database on SQL Server 2016 or later, through pyodbc."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, text
from sqlalchemy.engine.cursor import FullyBufferedCursorFetchStrategy
from sqlalchemy.exc import DBAPIError

from wrangler_core.database.backend import WAITING, Unusable
from wrangler_core.database.server_errors import explain_odbc_error
from wrangler_core.database.server_url import INSTALL_DRIVER, installed_drivers, odbc, saved_password, server_name
from wrangler_core.values.events import Monitor

_LOCK = "@Resource = 'DataWrangler writer', @LockOwner = 'Session'"
TAKE_LOCK = text(
    f"DECLARE @result INT; EXEC @result = sp_getapplock {_LOCK}, @LockMode = 'Exclusive', @LockTimeout = 500; "
    "SELECT @result"
)
RELEASE_LOCK = text(f"EXEC sp_releaseapplock {_LOCK}")
MAY_WRITE = text("SELECT HAS_PERMS_BY_NAME('dbo.data_load', 'OBJECT', 'INSERT')")
# Readers then see the last committed rows, as on SQLite, and never wait for a load.
READ_SNAPSHOTS = text("ALTER DATABASE CURRENT SET READ_COMMITTED_SNAPSHOT ON")
READS_BLOCK = text("SELECT COUNT(*) FROM sys.databases WHERE name = DB_NAME() AND is_read_committed_snapshot_on = 0")
DEFAULT_SCHEMA = text("SELECT SCHEMA_NAME()")

_LOCK_TIMED_OUT = -1
# LocalDB starts its server on the first connection.
_SECONDS_TO_CONNECT, _SECONDS_TO_START = 15, 60


class SqlServer:
    file = None

    def __init__(self, url: URL) -> None:
        self.url = url
        self.name = f"{url.database} on {server_name(url)}" if url.database else server_name(url)
        self._writer = threading.local()
        self.engine = create_engine(
            _with_driver(url).set(password=url.password or saved_password(url)),
            module=odbc(),
            connect_args={"timeout": _SECONDS_TO_START if "(localdb)" in self.name.lower() else _SECONDS_TO_CONNECT},
            max_overflow=-1,
            pool_pre_ping=True,
            # One INSERT with many rows has lost some of them without an error.
            use_insertmanyvalues=False,
            supports_comments=False,
        )
        event.listen(self.engine, "after_cursor_execute", _fetch_at_once)

    @property
    def read_only(self) -> bool:
        with self.engine.connect() as connection:
            return not connection.scalar(MAY_WRITE)

    @contextmanager
    def writer_lock(self, monitor: Monitor) -> Iterator[None]:
        """The lock belongs to the session that writes, so one that is lost can neither keep it nor write without it."""
        if getattr(self._writer, "connection", None):
            yield
            return
        with self.engine.connect() as connection:
            while not self._take_lock(connection):
                monitor.step(0, message=WAITING)
            self._writer.connection = connection
            try:
                yield
            finally:
                self._writer.connection = None
                _release_lock(connection)

    def _take_lock(self, connection: Connection) -> bool:
        with connection.begin():
            result: int = connection.execute(TAKE_LOCK).scalar_one()
        if result < _LOCK_TIMED_OUT:
            raise Unusable("unreachable", f"{self.name} refused the writers' lock (code {result}). Run again.")
        return result >= 0

    @contextmanager
    def begin(self) -> Iterator[Connection]:
        connection: Connection = self._writer.connection
        if connection.invalidated:
            raise Unusable("unreachable", f"The connection to {self.name} was lost. Run again.")
        with connection.begin():
            yield connection

    def close(self) -> None:
        self.engine.dispose()

    def explain(self, error: DBAPIError) -> Unusable | None:
        return explain_odbc_error(self.name, error.orig or error, error.connection_invalidated)

    def run_alone(self, statement: str) -> None:
        """For CREATE DATABASE and its like, which cannot be part of a transaction."""
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql(statement)

    def prepare(self, create: bool) -> None:
        """What must be so before the first migration runs."""
        if create:
            with closing(SqlServer(self.url.set(database="master"))) as master:
                master.run_alone(f"CREATE DATABASE {bracketed(self.url.database or '')}")
            with suppress(DBAPIError):  # `wrangler db check` reports it if it stays off
                self.run_alone(READ_SNAPSHOTS.text)
        with self.engine.connect() as connection:
            if connection.scalar(DEFAULT_SCHEMA) != "dbo":
                raise Unusable("no_right", f"Create the tables of {self.name} as a user whose default schema is dbo.")


def bracketed(name: str) -> str:
    return "[" + name.replace("]", "]]") + "]"


def _with_driver(url: URL) -> URL:
    if "driver" in url.query or "dsn" in url.query or not url.database:
        return url
    if not (drivers := installed_drivers()):
        raise Unusable("no_driver", f"No ODBC driver for SQL Server is installed. {INSTALL_DRIVER}.")
    return url.update_query_dict({"driver": drivers[0]})


def _release_lock(connection: Connection) -> None:
    if not connection.invalidated:
        with suppress(DBAPIError), connection.begin():
            connection.execute(RELEASE_LOCK)
            return
        connection.invalidate()


def _fetch_at_once(_connection: Connection, cursor: Any, _sql: str, _values: Any, context: Any, _many: bool) -> None:
    """A session serves one result at a time. Fetching it whole lets a loop over it run statements, as on SQLite."""
    if context and cursor.description and not context.execution_options.get("yield_per"):
        context.cursor_fetch_strategy = FullyBufferedCursorFetchStrategy(cursor, cursor.description, cursor.fetchall())
