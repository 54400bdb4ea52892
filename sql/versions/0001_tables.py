"""Create the tables. Their DDL is frozen beside this file, so that later edits to the model cannot change it."""

from pathlib import Path

from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    script = Path(__file__).with_suffix(f".{op.get_context().dialect.name}.sql").read_text("utf-8")
    for statement in filter(str.strip, script.split(";\n")):
        op.execute(statement)
