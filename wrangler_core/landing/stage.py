"""Converted rows enter their mirror here, and nowhere else."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from wrangler_core.database.bulk import insert_columns, next_ids
from wrangler_core.database.model import DATA_TABLES, mirror_table
from wrangler_core.database.rows import Rows
from wrangler_core.landing.aliases import resolve_aliases
from wrangler_core.landing.codes import hold_unlisted_codes
from wrangler_core.landing.derive import with_implied
from wrangler_core.landing.keys import row_keys


@dataclass(frozen=True)
class Staged:
    table: str
    row_ids: range


def stage(connection: Connection, source_tables: Iterable[Rows]) -> list[Staged]:
    """Stage converted rows that a load has claimed, with one write for each table.

    A survey with no stated id is named after its stations, so one source table of stations must arrive whole.
    """
    parts = defaultdict(list)
    for rows in source_tables:
        resolve_aliases(connection, rows)
        for part in with_implied(rows):
            parts[part.table].append(part)
    staged = []
    for table, same_table in parts.items():
        rows = Rows.joined(same_table)
        hold_unlisted_codes(connection, rows)
        if "row_id" not in rows.columns:
            staged.append(Staged(table, next_ids(connection, "row", len(rows))))
            rows = Rows(table, rows.columns | {"row_id": list(staged[-1].row_ids)})
        write_mirror(connection, rows)
    return staged


def write_mirror(connection: Connection, rows: Rows) -> None:
    keys = row_keys(DATA_TABLES[rows.table], rows)
    insert_columns(connection, mirror_table(rows.table), rows.columns | {"row_key": keys})
