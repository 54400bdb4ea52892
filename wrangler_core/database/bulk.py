"""Writing and reading many rows within the limits of both databases."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Row, Select, Table, bindparam, delete, insert, select, update

from wrangler_core.database.model.loads import counter
from wrangler_core.values.problems import WranglerError

T = TypeVar("T")
AnyRow = Row[*tuple[Any, ...]]

IN_LIST = 900
"""SQL Server takes 2,100 parameters in a statement."""


def batched(items: Iterable[T], size: int = IN_LIST) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def insert_columns(connection: Connection, table: Table, columns: Mapping[str, Sequence[Any]]) -> None:
    """Insert plain text and numbers, given a column at a time."""
    count = len(next(iter(columns.values()), ()))
    names = [name for name in table.c.keys() if name in columns]  # noqa: SIM118 (a collection of columns, not a dict)
    if not count:
        return
    # Straight to the driver: SQLAlchemy's work for each row would take longer than the write.
    statement = insert(table).compile(
        dialect=connection.dialect,
        column_keys=names,
        schema_translate_map=connection.get_execution_options().get("schema_translate_map"),
        render_schema_translate=connection.dialect.name == "sqlite",
        for_executemany=True,
    )
    result = connection.exec_driver_sql(str(statement), list(zip(*(columns[name] for name in names), strict=True)))
    if result.rowcount not in (count, -1):
        raise WranglerError(f"Only {result.rowcount} of {count} rows arrived in {table.name}, so nothing was kept.")


def insert_records(connection: Connection, table: Table, records: Sequence[Mapping[str, Any]]) -> None:
    """Insert rows that need not all name the same columns."""
    names = {name for record in records for name in record} & set(table.c.keys())
    if records:
        connection.execute(insert(table), [{name: record.get(name) for name in names} for record in records])


def update_records(connection: Connection, table: Table, key: str, records: Sequence[Mapping[str, Any]]) -> None:
    """Update rows by `key`. Every record names the same columns."""
    if records:
        changes = [{"key_value" if name == key else name: value for name, value in r.items()} for r in records]
        connection.execute(update(table).where(table.c[key] == bindparam("key_value")), changes)


def select_in(
    connection: Connection, query: Select[*tuple[Any, ...]], column: ColumnElement[Any], values: Iterable[Any]
) -> Iterator[AnyRow]:
    for batch in batched(values):
        yield from connection.execute(query.where(column.in_(batch))).all()


def delete_in(connection: Connection, column: Any, values: Iterable[Any], *also: ColumnElement[bool]) -> int:
    statement = delete(column.table).where(*also)
    return sum(connection.execute(statement.where(column.in_(batch))).rowcount for batch in batched(values))


def next_ids(connection: Connection, name: str, count: int = 1) -> range:
    """Ids that were never used. Writers take turns, so a counter is safe."""
    named = counter.c.name == name
    last = connection.scalar(select(counter.c.last_id).where(named))
    if last is None:
        connection.execute(insert(counter).values(name=name, last_id=(last := 0)))
    connection.execute(update(counter).where(named).values(last_id=last + count))
    return range(last + 1, last + count + 1)
