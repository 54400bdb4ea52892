"""Tables found in crawled files, kept so that they can be tested again. Their cells are in the file's reading."""

from sqlalchemy import Boolean, Column, Integer, Unicode

from wrangler_core.database.model.base import LongText, Timestamp, Word
from wrangler_core.database.model.catalog import file_table

# `state` is admitted, held, unrecognised, or a person's word: accepted or dismissed.
grids = file_table(
    "file_grid",
    Column("grid_index", Integer, primary_key=True, autoincrement=False),
    Column("table_id", Word, nullable=False, index=True),
    Column("state", Word, nullable=False, index=True),
    Column("target_table", Word),
    Column("reason", Word),
    Column("reasons", LongText, nullable=False),
    Column("source_ref", Unicode(400)),
    Column("row_count", Integer, nullable=False),
    Column("needs_well", Boolean, nullable=False),
    # A digest of the vocabulary that it was last tested with.
    Column("vocabulary", Word, nullable=False, index=True),
)

unclaimed_columns = file_table(
    "file_grid_unclaimed",
    Column("grid_index", Integer, primary_key=True, autoincrement=False),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("name_key", Unicode(300), nullable=False),
    Column("header", Unicode(400), nullable=False),
    Column("example", Unicode(200)),
)

unconfirmed_facts = file_table(
    "file_unconfirmed_fact",
    Column("column_name", Word, primary_key=True),
    Column("value", Unicode(400), nullable=False),
    Column("source_ref", Unicode(400)),
)

# A person's words outlive a clear. Each is about what was read, so it lapses when the file comes to say otherwise.
grid_decisions = file_table(
    "file_grid_decision",
    Column("table_id", Word, primary_key=True),
    Column("decision", Word, nullable=False),
    Column("target_table", Word),
    Column("mapping", LongText, nullable=False),
    Column("decided_by", Unicode(200), nullable=False),
    Column("decided_at", Timestamp, nullable=False),
)

fact_decisions = file_table(
    "file_fact_decision",
    Column("column_name", Word, primary_key=True),
    Column("value_read", Unicode(400), nullable=False),
    # The `dv_well` values that stand, as JSON: none when the fact was rejected.
    Column("standing", LongText, nullable=False),
    Column("decided_by", Unicode(200), nullable=False),
    Column("decided_at", Timestamp, nullable=False),
)

FOUND_IN_FILES = (grids, unclaimed_columns, unconfirmed_facts)
