"""Looking at one file, with no database."""

import os

from wrangler_core.catalog.inspection import Inspection, inspect_path
from wrangler_core.values.events import CancelToken, Monitor
from wrangler_core.values.paths import typed_path

__all__ = ["Inspection", "inspect_file"]


def inspect_file(path: str | os.PathLike[str], deep: bool = False, cancel: CancelToken | None = None) -> Inspection:
    return inspect_path(typed_path(path), deep, Monitor(cancel=cancel))
