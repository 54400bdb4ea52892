"""Seed the reference codes that ship in `resources/`."""

from alembic import op
from sqlalchemy import Unicode, column, table

from wrangler_core.values.resources import resource_rows

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    units = [{"list": "uom", "code": row["code"], "description": row["quantity"]} for row in resource_rows("units.csv")]
    codes = resource_rows("reference_codes.csv") + units
    for name in dict.fromkeys(row["list"] for row in codes):
        # Alembic's bulk_insert would script an IDENTITY_INSERT, which these tables refuse.
        target = table(f"dv_r_{name}", column("code", Unicode), column("description", Unicode))
        op.execute(target.insert().values([(row["code"], row["description"]) for row in codes if row["list"] == name]))
