"""A person's word, which lands like any other source and can be undone like one."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, select, update

from wrangler_core.database.bulk import batched
from wrangler_core.database.conversion import Conventions, convert_rows
from wrangler_core.database.data_tables import DATA_TABLES
from wrangler_core.database.locations import LOCATION
from wrangler_core.database.model import mirror_table
from wrangler_core.database.model.loads import well_value
from wrangler_core.database.rows import Hold, Rows
from wrangler_core.landing.codes import hold_unlisted_codes
from wrangler_core.landing.loads import Source, begin_load, user_name
from wrangler_core.landing.promote import promote
from wrangler_core.landing.stage import stage
from wrangler_core.landing.well_merge import GROUPS
from wrangler_core.values.problems import UsageError


def state_row(connection: Connection, table: str, values: Mapping[str, Any], why: str) -> int:
    """Land one row that overrides what files say, and return its load id."""
    spec = DATA_TABLES[table]
    if unknown := values.keys() - {*spec.targets, *spec.key}:
        raise UsageError(f"{table} has no column {', '.join(sorted(unknown))} that can be set.")
    rows = convert_rows(spec, Rows.of(table, [{**values, "source_ref": why[:400]}]), Conventions(vouched=True))
    hold_unlisted_codes(connection, rows)
    if rows["hold_reason"][0]:
        raise UsageError(f"That cannot be stored: {rows['hold_detail'][0]}.")
    if rows["location_note"][0] and rows["surface_latitude"][0] is None:
        raise UsageError(f"That gives the well no position: {rows['location_note'][0]}.")
    load = begin_load(connection, Source("person", f"person: {user_name()}", overwrite=True))
    stage(connection, [load.claim(rows)])
    promote(connection)
    return load.load_id


def pick_well_value(connection: Connection, uwi: str, column: str, stated_id: int) -> int:
    """Settle a well's open conflict in favour of one statement."""
    group = next((group for group in GROUPS if column in group), (column,))
    names = ("source_x", "source_y", "source_crs") if group is LOCATION else group
    query = select(well_value).filter_by(uwi=uwi, stated_id=stated_id).where(well_value.c.column.in_(names))
    if not (stated := connection.execute(query).all()):
        raise UsageError(f"Statement {stated_id} says nothing about {column} of well {uwi}.")
    values = {row.column: row.value for row in stated} | {"uwi": uwi}
    return state_row(connection, "dv_well", values, f"picked from {stated[0].source}, {stated[0].source_ref}")


def apply_held_row(connection: Connection, table: str, row_id: int) -> int:
    """Settle a conflict in favour of the held row."""
    mirror = mirror_table(table)
    row = connection.execute(select(mirror).filter_by(row_id=row_id, hold_reason=Hold.CONFLICT.value)).first()
    if row is None:
        raise UsageError(f"Row {row_id} of {table} is not held for a conflict.")
    values = {name: row._mapping[name] for name in DATA_TABLES[table].stored}
    return state_row(connection, table, values, f"picked from load {row.load_id}, {row.source_ref}")


def dismiss_rows(connection: Connection, table: str, row_ids: list[int]) -> int:
    mirror = mirror_table(table)
    dismiss = update(mirror).values(hold_reason=Hold.DISMISSED.value)
    return sum(connection.execute(dismiss.where(mirror.c.row_id.in_(batch))).rowcount for batch in batched(row_ids))
