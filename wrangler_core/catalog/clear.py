"""Clearing the catalog. It touches only what was crawled: loads, memories, people's words and the vault stay."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, or_, select

from wrangler_core.database.data_tables import DATA_TABLES
from wrangler_core.database.model.catalog import (
    files,
    page_text,
    readings,
    search_slots,
    seismic_headers,
    well_headers,
)
from wrangler_core.database.model.grids import FOUND_IN_FILES
from wrangler_core.database.model.loads import data_load
from wrangler_core.database.word_index import drop_unused_segments
from wrangler_core.landing.lineage import tally
from wrangler_core.landing.promote import promote
from wrangler_core.landing.withdraw import withdraw
from wrangler_core.values.events import Monitor
from wrangler_core.values.text import counted

_CRAWLED = files.c.origin == "crawl"
_CRAWLED_LOADS = select(data_load.c.load_id).where(or_(data_load.c.origin == "crawl", data_load.c.for_catalog))


@dataclass(frozen=True)
class ClearPreview:
    files: int
    landed: dict[str, int]
    held: dict[str, int]

    def text(self) -> str:
        lines = [f"{counted(self.files, 'crawled file')} in the catalog, and what they state:"]
        for state, counts in (("landed", self.landed), ("held", self.held)):
            lines += [f"{count:>11,}  {DATA_TABLES[table].label}, {state}" for table, count in counts.items()]
        lines.append(
            "A row that a loaded spreadsheet also states stays, and loaded rows that lose their well are held."
        )
        lines.append("Loaded spreadsheets, memories, assignments, the vault and the files themselves are left alone.")
        return "\n".join(lines)


def preview_clear(connection: Connection) -> ClearPreview:
    rows = tally(connection, _CRAWLED_LOADS)
    held = {table: sum(reasons.values()) for table, reasons in rows.held.items()}
    return ClearPreview(connection.scalar(select(func.count()).where(_CRAWLED)) or 0, rows.landed, held)


def clear_catalog(connection: Connection, monitor: Monitor) -> ClearPreview:
    removed = preview_clear(connection)
    withdraw(connection, connection.scalars(_CRAWLED_LOADS).all(), monitor)
    promote(connection, monitor)
    for table in (readings, page_text, search_slots, well_headers, seismic_headers, *FOUND_IN_FILES):
        connection.execute(delete(table).where(table.c.inventory_id.in_(select(files.c.inventory_id).where(_CRAWLED))))
    connection.execute(delete(files).where(_CRAWLED))
    drop_unused_segments(connection)
    return removed
