"""The enrich stage: one canonical well id for each file."""

from sqlalchemy import Connection, select

from wrangler_core.database.bulk import update_records
from wrangler_core.database.model.catalog import files, well_headers


def enrich(connection: Connection) -> None:
    stated = select(files.c.inventory_id, well_headers.c.uwi.label("matched_uwi")).where(
        well_headers.c.inventory_id == files.c.inventory_id, files.c.tier.is_(None)
    )
    update_records(connection, files, "inventory_id", [row._asdict() for row in connection.execute(stated)])
