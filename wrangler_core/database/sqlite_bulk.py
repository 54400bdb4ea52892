"""SQLite's quickest insert: many rows to a statement, with a column that never varies bound only once."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Table

from wrangler_core.database.rows import is_constant

_ROWS = 50


def insert_many(connection: Connection, table: Table, columns: Mapping[str, Sequence[Any]], count: int) -> int:
    """Returns how many rows arrived. SQLAlchemy's work for each row would take longer than the write."""
    constant = {name: values[0] for name, values in columns.items() if is_constant(values)}
    varying = {name: values for name, values in columns.items() if name not in constant}
    quote = connection.dialect.identifier_preparer.quote
    head = f"INSERT INTO {quote(table.name)} ({', '.join(map(quote, [*constant, *varying]))}) VALUES "
    whole = count - count % _ROWS
    arrived = 0
    for starts, size in ((range(0, whole, _ROWS), _ROWS), (range(whole, count), 1)):
        batches = []
        for start in starts:
            parameters = list(constant.values())
            for values in varying.values():
                parameters += values[start : start + size]
            batches.append(tuple(parameters))
        if batches:
            arrived += connection.exec_driver_sql(
                head + _placeholders(len(constant), len(varying), size), batches
            ).rowcount
    return arrived


@lru_cache(256)
def _placeholders(constants: int, columns: int, rows: int) -> str:
    """Numbered, so that the constants are shared and the other values can come a column at a time."""
    shared = range(1, constants + 1)
    numbers = ([*shared, *range(constants + 1 + row, constants + 1 + columns * rows, rows)] for row in range(rows))
    return ", ".join(f"({', '.join(f'?{number}' for number in row)})" for row in numbers)
