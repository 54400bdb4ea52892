"""Taking a load's statements back. Undo, clear and replace all come here."""

from collections.abc import Iterable

from sqlalchemy import Connection, Table, delete, exists, select, union

from wrangler_core.database.bulk import batched, delete_in, has_rows, select_in
from wrangler_core.database.data_tables import DATA_TABLES
from wrangler_core.database.model import data_table, mirror_table
from wrangler_core.database.model.loads import counter, data_load, row_history, row_support
from wrangler_core.database.specs import DataTable
from wrangler_core.landing.added import added_columns, blank_added
from wrangler_core.landing.codes import drop_added_codes
from wrangler_core.landing.lineage import supported_by
from wrangler_core.landing.merge import merge_rows
from wrangler_core.landing.orphans import hold_children
from wrangler_core.landing.statements import Statement, restage, statements_of
from wrangler_core.landing.wells import rebuild_wells
from wrangler_core.values.events import Monitor

# Some statements name the loads twice, and SQL Server takes 2,100 parameters.
_LOADS_AT_ONCE = 500


def withdraw(connection: Connection, load_ids: Iterable[int], monitor: Monitor | None = None) -> None:
    """Leave the data as if these loads had never run. Call `promote` afterwards, to retest what they held up."""
    monitor = monitor or Monitor()
    for loads in batched(sorted(load_ids, reverse=True), _LOADS_AT_ONCE):
        blank_added(connection, added_columns(connection), loads)
        wells = _wells_stated_by(connection, loads)
        for spec in reversed(DATA_TABLES.values()):
            monitor.check()
            _withdraw_held(connection, spec, loads)
            if spec.name != "dv_well":
                _withdraw_landed(connection, spec, loads)
        connection.execute(delete(row_support).where(row_support.c.load_id.in_(loads)))
        rebuild_wells(connection, wells)
        drop_added_codes(connection, loads)
        # Statements that went back to the mirrors may be twins, which promote must look for again.
        connection.execute(delete(counter).filter_by(name="tested"))
        connection.execute(delete(data_load).where(data_load.c.load_id.in_(loads)))


def _wells_stated_by(connection: Connection, loads: list[int]) -> set[str]:
    supported = supported_by("dv_well", loads)
    table, mirror = data_table("dv_well"), mirror_table("dv_well")
    stated = union(
        select(table.c.uwi).where(table.c.row_id.in_(supported)),
        select(mirror.c.uwi).where(mirror.c.row_id.in_(supported)),
        select(mirror.c.uwi).where(mirror.c.load_id.in_(loads)),
    )
    return set(connection.scalars(stated)) - {None}


def _withdraw_held(connection: Connection, spec: DataTable, loads: list[int]) -> None:
    mirror = mirror_table(spec.name)
    for batch in batched(_shared_rows(connection, mirror, loads)):
        remaining = _remaining_statements(connection, mirror, batch, loads)
        restage(connection, spec.name, [each for group in remaining.values() for each in group])
    connection.execute(delete(mirror).where(mirror.c.load_id.in_(loads)))


def _withdraw_landed(connection: Connection, spec: DataTable, loads: list[int]) -> None:
    table = data_table(spec.name)
    supported = supported_by(spec.name, loads)
    merged = connection.scalars(
        select(table.c.row_id).where(table.c.merged.is_not(None), table.c.row_id.in_(supported))
    )
    for batch in batched(sorted({*merged, *_shared_rows(connection, table, loads)})):
        remaining = _remaining_statements(connection, table, batch, loads)
        delete_in(connection, row_history.c.row_id, batch)
        merge_rows(connection, spec, {row_id: group for row_id, group in remaining.items() if group})
    doomed = table.c.load_id.in_(loads)
    if has_rows(connection, table, doomed):
        hold_children(connection, spec.name, doomed)
        connection.execute(delete(table).where(doomed))


def _shared_rows(connection: Connection, table: Table, loads: list[int]) -> list[int]:
    """The rows that these loads own and another load also states."""
    also_stated = exists().where(row_support.c.row_id == table.c.row_id, row_support.c.load_id.not_in(loads))
    return list(connection.scalars(select(table.c.row_id).where(table.c.load_id.in_(loads), also_stated)))


def _remaining_statements(
    connection: Connection, table: Table, row_ids: list[int], loads: list[int]
) -> dict[int, list[Statement]]:
    found = statements_of(connection, list(select_in(connection, select(table), table.c.row_id, row_ids)))
    withdrawn = set(loads)
    return {row_id: [each for each in group if each.load_id not in withdrawn] for row_id, group in found.items()}
