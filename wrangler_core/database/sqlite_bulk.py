"""SQLite's quickest insert: many rows to a statement, with a column that never varies bound only once."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Table

from wrangler_core.database.rows import is_constant

_PARAMETERS = 5000
"""Each statement journals the pages that it touches, so small ones are slow. SQLite takes 32,766."""


def insert_many(connection: Connection, table: Table, columns: Mapping[str, Sequence[Any]], count: int) -> int:
    """Returns how many rows arrived. SQLAlchemy's work for each row would take longer than the write."""
    # A row of VALUES cannot be empty, so the first column always travels in it.
    constant = {name: values[0] for name, values in list(columns.items())[1:] if is_constant(values)}
    varying = {name: values for name, values in columns.items() if name not in constant}
    quote = connection.dialect.identifier_preparer.quote
    names, row = ", ".join(map(quote, [*constant, *varying])), f"({', '.join('?' * len(varying))})"
    head = f"INSERT INTO {quote(table.name)} ({names}) SELECT {'?, ' * len(constant)}* FROM"
    size, arrived = _PARAMETERS // len(varying), 0
    for start in range(0, count, size):
        rows = list(zip(*(values[start : start + size] for values in varying.values()), strict=True))
        statement = f"{head} (VALUES {', '.join([row] * len(rows))})"
        arrived += connection.exec_driver_sql(statement, (*constant.values(), *chain.from_iterable(rows))).rowcount
    return arrived
