"""What only SQL Server has: a geography column, and three roles."""

from alembic import op

revision = "0003"
down_revision = "0002"

_CHANGE = "SELECT, INSERT, UPDATE, DELETE"
_RIGHTS = {"wrangler_reader": "SELECT", "wrangler_operator": _CHANGE, "wrangler_administrator": _CHANGE}
_POINT = "geography::Point(surface_latitude, surface_longitude, 4326)"


def upgrade() -> None:
    if op.get_context().dialect.name != "mssql":
        return
    _run_if(
        "TYPE_ID('geography') IS NOT NULL",
        f"ALTER TABLE dv_well ADD geog AS CASE WHEN surface_latitude IS NOT NULL THEN {_POINT} END PERSISTED",
    )
    for role, rights in _RIGHTS.items():
        _run_if(f"DATABASE_PRINCIPAL_ID('{role}') IS NULL", f"CREATE ROLE {role}")
        for schema in ("dbo", "file_catalog"):
            op.execute(f"GRANT {rights} ON SCHEMA::{schema} TO {role}")
    _run_if(
        "DATABASE_PRINCIPAL_ID('db_ddladmin') IS NOT NULL",
        "ALTER ROLE db_ddladmin ADD MEMBER wrangler_administrator; "
        "DENY INSERT, UPDATE, DELETE ON alembic_version TO wrangler_operator",
    )


def _run_if(condition: str, statement: str) -> None:
    """EXEC keeps a server that lacks the feature, as Babelfish does, from compiling the statement."""
    op.execute(f"IF {condition} EXEC('{statement}')")
