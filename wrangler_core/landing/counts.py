"""What became of staged rows, counted from the database and not from our own intentions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, func, select

from wrangler_core.database.model import data_table, mirror_table
from wrangler_core.database.model.loads import row_support
from wrangler_core.landing.stage import Staged
from wrangler_core.values.problems import WranglerError


@dataclass(frozen=True)
class Counts:
    inserted: int = 0
    updated: int = 0
    duplicate: int = 0
    held: int = 0
    held_by_reason: dict[str, int] = field(default_factory=dict)


def count_rows(connection: Connection, staged: Sequence[Staged], table_name: str) -> Counts:
    """The fate of the rows staged for one table, after a promote. Raises unless every one is accounted for."""
    ranges = [part.row_ids for part in staged if part.table == table_name]
    if not ranges:
        return Counts()
    first, last = min(ids[0] for ids in ranges), max(ids[-1] for ids in ranges)
    table, mirror = data_table(table_name), mirror_table(table_name)
    inserted = connection.scalar(select(func.count()).where(table.c.row_id.between(first, last))) or 0
    ours = (row_support.c.stated_id.between(first, last), row_support.c.table_name == table_name)
    merged = select(row_support.c.outcome, func.count()).where(*ours).group_by(row_support.c.outcome)
    outcomes = Counter(dict(connection.execute(merged).all()))
    by_reason = select(mirror.c.hold_reason, func.count()).group_by(mirror.c.hold_reason)
    held = Counter(dict(connection.execute(by_reason.where(mirror.c.row_id.between(first, last))).all()))
    # A row that an earlier load already holds is still a held row of this one.
    earlier = by_reason.where(mirror.c.row_id < first, mirror.c.row_id.in_(select(row_support.c.row_id).where(*ours)))
    held_again = Counter(dict(connection.execute(earlier).all()))
    held += held_again
    inserted += outcomes["inserted"]
    counts = Counts(inserted, outcomes["updated"], outcomes["duplicate"] - held_again.total(), held.total(), dict(held))
    expected, found = sum(map(len, ranges)), counts.inserted + counts.updated + counts.duplicate + counts.held
    if found != expected:
        raise WranglerError(
            f"{expected:,} rows were staged for {table_name} but {found:,} can be found. None was kept."
        )
    return counts
