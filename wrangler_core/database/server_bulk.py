"""Bulk writes to SQL Server: a chunk of rows travels as one JSON parameter, and OPENJSON types it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import Column, Connection, Dialect, LargeBinary, String, Table

from wrangler_core.database.server import bracketed
from wrangler_core.values.json_text import to_json
from wrangler_core.values.problems import WranglerError

_ROWS_AT_ONCE = 2000


def takes_json(connection: Connection, table: Table) -> bool:
    return connection.dialect.name == "mssql" and not any(isinstance(column.type, LargeBinary) for column in table.c)


def insert_json(connection: Connection, table: Table, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Raises unless every row arrived."""
    for chunk in _chunks(rows):
        stated = [at for at, values in enumerate(zip(*chunk, strict=True)) if values.count(None) < len(chunk)]
        statement = insert_statement(connection.dialect, table, [names[at] for at in stated])
        sent = chunk if len(stated) == len(names) else [[row[at] for at in stated] for row in chunk]
        arrived = connection.exec_driver_sql(statement, (to_json(sent),)).rowcount
        if arrived != len(chunk):
            raise WranglerError(f"Only {arrived} of {len(chunk)} rows arrived in {table.name}, so nothing was kept.")


def update_json(
    connection: Connection, table: Table, key: str, names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    statement = update_statement(connection.dialect, table, key, names)
    for chunk in _chunks(rows):
        connection.exec_driver_sql(statement, (to_json(chunk),))


def insert_statement(dialect: Dialect, table: Table, names: Sequence[str]) -> str:
    columns = ", ".join(map(bracketed, names))
    return f"INSERT INTO {_name(table)} ({columns}) SELECT {columns} FROM {_arriving(dialect, table, names)}"


def update_statement(dialect: Dialect, table: Table, key: str, names: Sequence[str]) -> str:
    changes = ", ".join(f"{bracketed(name)} = arriving.{bracketed(name)}" for name in names if name != key)
    return (
        f"UPDATE {_name(table)} SET {changes} FROM {_arriving(dialect, table, names)} "
        f"WHERE {_name(table)}.{bracketed(key)} = arriving.{bracketed(key)}"
    )


def _name(table: Table) -> str:
    return ".".join(map(bracketed, filter(None, (table.schema, table.name))))


def _arriving(dialect: Dialect, table: Table, names: Sequence[str]) -> str:
    columns = (f"{bracketed(name)} {_type(dialect, table.c[name])} '$[{at}]'" for at, name in enumerate(names))
    return f"OPENJSON(?) WITH ({', '.join(columns)}) AS arriving"


def _type(dialect: Dialect, column: Column[Any]) -> str:
    """OPENJSON would cut text to a stated width in silence. The table's own column refuses it."""
    return "NVARCHAR(max)" if isinstance(column.type, String) else column.type.compile(dialect)


def _chunks(rows: Iterable[Sequence[Any]]) -> Iterator[list[Sequence[Any]]]:
    remaining = iter(rows)
    while chunk := list(islice(remaining, _ROWS_AT_ONCE)):
        yield chunk
