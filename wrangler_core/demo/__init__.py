"""A small invented field, written as a real share and catalogued."""

import os
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from platformdirs import user_data_path

from wrangler_core.catalog.options import CatalogOptions
from wrangler_core.catalog.report import RunReport
from wrangler_core.values.events import CancelToken, ProgressCallback
from wrangler_core.values.log_file import APP_NAME
from wrangler_core.values.paths import typed_path
from wrangler_core.values.problems import WranglerError
from wrangler_core.workspace.workspace import Workspace

__all__ = ["Demo", "default_demo_folder", "make_demo"]

_WRITERS = ("logs", "seismic", "spatial", "documents", "spreadsheets")
_MARK = "ABOUT THIS DEMO.txt"
_ABOUT = "Every well, company and number here is invented. Some files are awkward or damaged on purpose.\n"


@dataclass(frozen=True)
class Demo:
    share: str
    database: str
    vault: str
    report: RunReport


def default_demo_folder() -> str:
    return str(user_data_path(APP_NAME, appauthor=False) / "demo")


def make_demo(
    folder: str | os.PathLike[str], progress: ProgressCallback | None = None, cancel: CancelToken | None = None
) -> Demo:
    """Making it again in the same folder keeps whatever was done there."""
    home = Path(typed_path(folder))
    share, database, vault = home / "share", home / "demo.db", home / "vault"
    if not (home / _MARK).exists():
        if taken := [path for path in (share, database, vault) if path.exists()]:
            raise WranglerError(f"{taken[0]} exists already, and is not the demo's. Give the demo another folder.")
        unfinished = home / "share (unfinished)"
        unfinished.mkdir(parents=True, exist_ok=True)
        for name in _WRITERS:
            import_module(f"{__name__}.{name}").write(unfinished)
        unfinished.rename(share)
        (home / _MARK).write_text(_ABOUT, "utf-8")
    with Workspace(database) as workspace:
        report = workspace.catalog(share, CatalogOptions(vault=str(vault)), progress, cancel)
    return Demo(str(share), str(database), str(vault), report)
