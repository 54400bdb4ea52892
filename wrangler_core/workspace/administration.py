"""Creating, checking, upgrading and copying databases, and keeping their passwords."""

import os
from contextlib import closing

from wrangler_core.database.backend import Backend, Unusable
from wrangler_core.database.connection import Database, backend_for, explained
from wrangler_core.database.health import DatabaseCheck, check
from wrangler_core.database.migrate import schema_script, upgrade
from wrangler_core.database.server import SqlServer
from wrangler_core.database.server_url import LOCALDB, ServerConnection, installed_drivers, save_password
from wrangler_core.database.transfer import DatabaseCopy, copy_rows
from wrangler_core.values.events import CancelToken, Monitor, ProgressCallback
from wrangler_core.values.problems import WranglerError
from wrangler_core.values.secrets import ai_key, save_ai_key
from wrangler_core.workspace.settings import chosen_database

__all__ = [
    "LOCALDB",
    "DatabaseCheck",
    "DatabaseCopy",
    "ServerConnection",
    "ai_key",
    "check_database",
    "copy_database",
    "create_database",
    "installed_drivers",
    "save_ai_key",
    "save_password",
    "schema_script",
    "upgrade_database",
]

Target = str | os.PathLike[str] | None
"""A SQLite file or a SQLAlchemy URL. None is the database that `Workspace()` would open."""


def check_database(target: Target = None, password: str | None = None) -> DatabaseCheck:
    """Try the database, with `password` if one is given. Changes nothing, and answers every failure with a state."""
    try:
        backend = backend_for(chosen_database(target), password)
    except WranglerError as problem:
        return DatabaseCheck("", problem.state if isinstance(problem, Unusable) else "unreachable", str(problem))
    with closing(backend):
        return check(backend)


def create_database(target: Target = None) -> DatabaseCheck:
    """Make the tables and roles, and the database itself if the server lacks it. One that is ready is left alone."""
    return _bring_up(backend_for(chosen_database(target)), "empty", "no_database")


def upgrade_database(target: Target = None) -> DatabaseCheck:
    return _bring_up(backend_for(chosen_database(target)), "older")


def copy_database(
    source: Target, target: Target, progress: ProgressCallback | None = None, cancel: CancelToken | None = None
) -> DatabaseCopy:
    """Copy every row into a new or unused database, which is created if need be."""
    origin = backend_for(chosen_database(source))
    if origin.file and not origin.file.exists():
        raise WranglerError(f"There is no database at {origin.name}.")
    with closing(Database(origin)) as reading:
        create_database(target)
        with closing(Database(backend_for(chosen_database(target)))) as writing:
            return copy_rows(reading, writing, Monitor(progress, cancel))


def _bring_up(backend: Backend, *from_states: str) -> DatabaseCheck:
    with closing(backend):
        if (found := check(backend)).state in from_states:
            with explained(backend):
                if isinstance(backend, SqlServer) and found.state != "older":
                    backend.prepare(create=found.state == "no_database")
                upgrade(backend)
            found = check(backend)
    if not found.ok:
        raise Unusable(found.state, " ".join((found.message, *found.notes)))
    return found
