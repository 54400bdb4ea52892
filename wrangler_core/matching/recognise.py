"""Saying what a grid from a crawled file holds, and whether it may land."""

from dataclasses import dataclass, field

from wrangler_core.database.rows import Rows


@dataclass
class RecognisedTable:
    grid_index: int
    target: str | None
    admitted: bool
    reasons: list[str] = field(default_factory=list)
    rows: Rows | None = None
    """Converted. They have no `uwi` column unless the table has a well column of its own."""
