"""Copying a whole workspace from one database to another."""

from contextlib import nullcontext
from dataclasses import dataclass

from sqlalchemy import Connection, Table, delete, func, select

from wrangler_core.database.bulk import insert_records
from wrangler_core.database.connection import Database, explained
from wrangler_core.database.live_schema import live_columns
from wrangler_core.database.model import metadata
from wrangler_core.database.model.loads import counter
from wrangler_core.database.model.memories import target_attribute
from wrangler_core.database.model.reference import CODE_TABLES
from wrangler_core.values.events import Monitor
from wrangler_core.values.problems import UsageError, WranglerError

_ROWS_AT_ONCE = 2000
# An unused database has rows here too.
_REPLACED = (*CODE_TABLES.values(), counter, target_attribute)


@dataclass(frozen=True)
class DatabaseCopy:
    source: str
    target: str
    rows: dict[str, int]
    """By table, counted on both sides."""
    left_out: tuple[str, ...] = ()
    """Columns that a DBA added to the source."""


def copy_rows(source: Database, target: Database, monitor: Monitor) -> DatabaseCopy:
    """One transaction, which is kept only if every table's count agrees."""
    if source.backend.name == target.backend.name:
        raise UsageError("The source and the target are the same database.")
    with target.write(monitor) as writing:
        _clear_unused(target, writing)
        still = nullcontext() if source.read_only else source.sole_writer(monitor)
        with still, source.read() as reading, monitor.stage("copy"):
            counts = {table: _count(reading, table) for table in metadata.sorted_tables}
            done, total = 0, sum(counts.values())
            for table in filter(counts.get, counts):
                for chunk in reading.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)).partitions():
                    monitor.step(done, total, table.name)
                    with explained(target.backend):
                        insert_records(writing, table, [row._asdict() for row in chunk])
                    done += len(chunk)
            live = live_columns(reading)
        for table, expected in counts.items():
            if (arrived := _count(writing, table)) != expected:
                raise WranglerError(f"{table.name} has {expected:,} rows but {arrived:,} arrived. Nothing was kept.")
    left_out = tuple(f"{t.name}.{column.name}" for t in counts for column in live[t.name] if column.name not in t.c)
    return DatabaseCopy(source.backend.name, target.backend.name, {t.name: n for t, n in counts.items()}, left_out)


def _clear_unused(target: Database, connection: Connection) -> None:
    if used := [table.name for table in metadata.sorted_tables if table not in _REPLACED and _count(connection, table)]:
        raise WranglerError(f"{target.backend.name} already holds data ({used[0]}). Copy into a new database.")
    for table in _REPLACED:
        connection.execute(delete(table))


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()
