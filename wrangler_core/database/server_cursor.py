"""How statements reach pyodbc, where its defaults would differ from SQLite's."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Engine, event
from sqlalchemy.engine.cursor import FullyBufferedCursorFetchStrategy

from wrangler_core.database.server_url import odbc

_MARKER_OR_QUOTED = re.compile(r"\?|'[^']*'|\[(?:[^\]]|\]\])*\]")
_SURELY_SHORT = 2000  # NVARCHAR(4000) counts a rare character as two


def adapt(engine: Engine) -> None:
    event.listen(engine, "do_execute", _execute)
    event.listen(engine, "do_executemany", _execute_each)
    event.listen(engine, "after_cursor_execute", _fetch_at_once)


def with_nulls_written(sql: str, values: Sequence[Any]) -> tuple[str, list[Any]]:
    """pyodbc asks the server for the type of each None. When Babelfish cannot tell, it rolls back without a word."""
    remaining = iter(values)
    if None in values:
        sql = _MARKER_OR_QUOTED.sub(lambda part: "NULL" if part[0] == "?" and next(remaining) is None else part[0], sql)
    return sql, [value for value in values if value is not None]


def _execute(cursor: Any, sql: str, values: Sequence[Any], _context: Any) -> bool:
    sql, stated = with_nulls_written(sql, values)
    cursor.setinputsizes([_declared_type(value) for value in stated])
    cursor.execute(sql, *stated)
    return True


def _execute_each(cursor: Any, sql: str, rows: Sequence[Sequence[Any]], context: Any) -> bool:
    for values in rows:
        _execute(cursor, sql, values, context)
    return True


def _declared_type(value: Any) -> tuple[int, int, int] | None:
    """One width for all short text lets the server reuse its plans. Size 0 is MAX, where pyodbc would send NTEXT."""
    if isinstance(value, str):
        return odbc().SQL_WVARCHAR, 4000 if len(value) <= _SURELY_SHORT else 0, 0
    return (odbc().SQL_VARBINARY, 0, 0) if isinstance(value, bytes | bytearray) else None


def _fetch_at_once(_connection: Any, cursor: Any, _sql: str, _values: Any, context: Any, _many: bool) -> None:
    """A session serves one result at a time. Fetching it whole lets a loop over it run statements, as on SQLite."""
    options = context.execution_options if context else {}
    while options.get("skip_to_rows") and not cursor.description and cursor.nextset():
        pass
    if context and cursor.description and not options.get("yield_per"):
        context.cursor_fetch_strategy = FullyBufferedCursorFetchStrategy(cursor, cursor.description, cursor.fetchall())
