"""Bringing a database to this release's format."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, column, inspect, select, table

from wrangler_core.database.backend import Backend
from wrangler_core.values.events import Monitor
from wrangler_core.values.problems import WranglerError

if TYPE_CHECKING:
    from alembic.config import Config

_MIGRATIONS = Path(str(files("wrangler_sql")))
_VERSION = table("alembic_version", column("version_num"))


def known_versions() -> list[str]:
    """Oldest first. A migration's file name starts with its revision, which spares most runs Alembic's import."""
    return sorted(path.name.split("_")[0] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_version(connection: Connection) -> str | None:
    return connection.scalar(select(_VERSION)) if inspect(connection).has_table(_VERSION.name) else None


def ensure_current(backend: Backend) -> None:
    """A file is created or migrated here. A server waits for its administrator."""
    with backend.engine.connect() as connection:
        version = stored_version(connection)
    if version == known_versions()[-1]:
        return
    _refuse_newer(backend, version)
    if backend.file is None:
        state, command = ("is from an older release", "upgrade") if version else ("has no tables yet", "create")
        raise WranglerError(f"{backend.name} {state}. Ask an administrator to run `wrangler db {command}` on it.")
    upgrade(backend)


def upgrade(backend: Backend, to: str = "head") -> None:
    """One transaction, so a migration that is cut short leaves the old format whole."""
    from alembic import command

    with backend.writer_lock(Monitor()), backend.engine.begin() as connection:
        version = stored_version(connection)
        _refuse_newer(backend, version)
        if backend.file and version not in (None, known_versions()[-1]):
            _back_up(backend.file, backend.file.with_name(f"{backend.file.name}.format-{version}.bak"))
        command.upgrade(alembic_config(connection), to)


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


def _refuse_newer(backend: Backend, version: str | None) -> None:
    if version and version not in known_versions():
        raise WranglerError(
            f"{backend.name} was written by a newer release of Data Wrangler (format {version}). "
            "Install that release to open it."
        )


def _back_up(file: Path, backup: Path) -> None:
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(backup)) as copy:
        source.backup(copy)
