"""The three memories learn here, and only from a load that worked."""

from sqlalchemy import Connection, delete, select

from wrangler_core.database.bulk import insert_records
from wrangler_core.database.live_schema import live_columns
from wrangler_core.database.model.memories import target_attribute
from wrangler_core.loader.layouts import remember_layout
from wrangler_core.loader.plan import Plan
from wrangler_core.loader.synonyms import Synonym, teach


def learn(connection: Connection, plan: Plan, load_id: int | None = None) -> list[str]:
    """Returns the conflicts with what was known before."""
    assert plan.table
    refresh_attributes(connection)
    lasting = (x for x in plan.proposal.columns if not (x.derived or x.this_file_only))
    pairs = [Synonym(plan.table, x.source, x.target) for x in lasting if x.target]
    transforms_chosen = plan.options.transforms is not None or any(x.origin == "ai" for x in plan.transforms)
    conflicts = remember_layout(connection, plan.proposal, load_id, transforms_chosen)
    return conflicts + teach(connection, pairs, load_id).conflicts


def refresh_attributes(connection: Connection) -> None:
    live = {
        (table, column.name, column.data_type[:40], column.width, column.nullable)
        for table, columns in live_columns(connection).items()
        for column in columns
    }
    if live != set(map(tuple, connection.execute(select(target_attribute)))):
        connection.execute(delete(target_attribute))
        names = target_attribute.c.keys()
        insert_records(connection, target_attribute, [dict(zip(names, row, strict=True)) for row in live])
