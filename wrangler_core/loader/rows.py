"""A plan's rows, a chunk at a time, in the types of their table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sqlalchemy import Connection

from wrangler_core.database.conversion import convert_rows
from wrangler_core.database.live_schema import live_spec
from wrangler_core.database.rows import Rows
from wrangler_core.loader.plan import Plan
from wrangler_core.loader.source_file import require_unchanged, source_table
from wrangler_core.matching.apply import apply_mapping, conventions_of
from wrangler_core.values.events import Monitor

CHUNK_ROWS = 20_000
"""Small enough that a window in the same process keeps answering."""
_CHUNK_CELLS = 500_000


@dataclass(frozen=True)
class Converted:
    rows: Rows
    source_rows: int
    ignored: int


def converted(connection: Connection, plan: Plan, size: int = CHUNK_ROWS) -> Iterator[Converted]:
    assert plan.table
    spec, conventions = live_spec(connection, plan.table), conventions_of(plan.proposal)
    table = source_table(plan.path, plan.options.sheet, plan.stamp)
    for mapped in apply_mapping(table, plan.proposal, min(size, 1 + _CHUNK_CELLS // len(table.columns))):
        yield Converted(convert_rows(spec, mapped.rows, conventions), mapped.source_rows, mapped.ignored)
    require_unchanged(plan.path, plan.stamp)


def converted_chunks(connection: Connection, plan: Plan, monitor: Monitor) -> Iterator[Rows]:
    """For a caller that keeps the rows somewhere else than the data tables."""
    done = 0
    for chunk in converted(connection, plan):
        monitor.step(done := done + len(chunk.rows))
        yield chunk.rows


def stageable(connection: Connection, plan: Plan, monitor: Monitor) -> Iterator[Converted]:
    """Chunks that can each be staged alone."""
    if plan.table != "dv_well_dir_srvy_sta":
        return converted(connection, plan)
    chunks = enumerate(converted_chunks(connection, plan, monitor))
    last_chunk = {well: number for number, rows in chunks for well in _wells(rows)}
    return _whole_wells(converted(connection, plan), last_chunk)


def _whole_wells(chunks: Iterable[Converted], last_chunk: dict[object, int]) -> Iterator[Converted]:
    """A survey with no id is named after all its stations, so a well's stations wait for the last of them."""
    waiting: list[Rows] = []
    for number, chunk in enumerate(chunks):
        rows = Rows.joined([*waiting, chunk.rows])
        is_whole = [last_chunk[well] <= number for well in _wells(rows)]
        waiting = [rows.take([at for at, whole in enumerate(is_whole) if not whole])]
        yield Converted(rows.take([at for at, whole in enumerate(is_whole) if whole]), chunk.source_rows, chunk.ignored)


def _wells(rows: Rows) -> Iterator[object]:
    return zip(rows["uwi"], rows["alias"], strict=True)
