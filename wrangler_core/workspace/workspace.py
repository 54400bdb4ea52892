"""The one object that the window, the command line and other programs all use."""

import os
from functools import cached_property
from typing import Self

from wrangler_core.catalog.inspection import Inspection, inspect_path
from wrangler_core.catalog.options import STAGES, CatalogOptions
from wrangler_core.catalog.pipeline import run_pipeline
from wrangler_core.catalog.report import RunReport
from wrangler_core.database.connection import Database, backend_for
from wrangler_core.values.events import CancelToken, Monitor, ProgressCallback
from wrangler_core.values.paths import typed_path
from wrangler_core.workspace.browsing import Browsing
from wrangler_core.workspace.documents import Documents
from wrangler_core.workspace.loading import Loading
from wrangler_core.workspace.reference import Reference
from wrangler_core.workspace.review import Review
from wrangler_core.workspace.settings import default_database, load_settings

__all__ = ["STAGES", "CatalogOptions", "Inspection", "RunReport", "Workspace", "inspect_file"]

PathName = str | os.PathLike[str]


class Workspace:
    """One well database. Long calls take a progress callback and a cancel token."""

    def __init__(self, database: PathName | None = None) -> None:
        """A SQLite file, created on first use, or a SQLAlchemy URL. The default is `WRANGLER_DB`, then the settings."""
        target = database or os.environ.get("WRANGLER_DB") or load_settings().database or default_database()
        self._database = Database(backend_for(os.fspath(target)))

    @property
    def name(self) -> str:
        return self._database.backend.name

    def catalog(
        self,
        root: PathName,
        options: CatalogOptions | None = None,
        progress: ProgressCallback | None = None,
        cancel: CancelToken | None = None,
    ) -> RunReport:
        return run_pipeline(self._database, typed_path(root), options or CatalogOptions(), Monitor(progress, cancel))

    @cached_property
    def loading(self) -> Loading:
        return Loading(self._database)

    @cached_property
    def review(self) -> Review:
        return Review(self._database)

    @cached_property
    def documents(self) -> Documents:
        return Documents(self._database)

    @cached_property
    def reference(self) -> Reference:
        return Reference(self._database)

    @cached_property
    def browsing(self) -> Browsing:
        return Browsing(self._database)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def inspect_file(path: PathName, deep: bool = False, cancel: CancelToken | None = None) -> Inspection:
    return inspect_path(typed_path(path), deep, Monitor(cancel=cancel))
