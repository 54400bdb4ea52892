"""The few things that differ between the two databases."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from wrangler_core.values.events import Monitor

WAITING = "Waiting for another run or load to finish writing to this database"


class Backend(Protocol):
    engine: Engine

    @property
    def name(self) -> str:
        """The database as a person would name it. It never holds a password."""

    @property
    def file(self) -> Path | None:
        """The file of an embedded database, which is ours to create and migrate. None for a server."""

    def writer_lock(self, monitor: Monitor) -> AbstractContextManager[None]:
        """Held by one writer at a time. The thread that holds it may take it again."""

    def explain(self, error: DBAPIError) -> str | None:
        """What happened and what to do about it, or None when the fault is ours."""
