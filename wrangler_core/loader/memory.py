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
    pairs = [Synonym(plan.table, x.source, x.target) for x in plan.columns if x.target and not x.derived]
    return remember_layout(connection, plan.proposal, load_id) + teach(connection, pairs, load_id).conflicts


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
