import pytest

from tests.catalog.share import Share
from wrangler_core import Workspace
from wrangler_core.catalog import extract


@pytest.fixture
def share(tmp_path, database_target, database):
    with Workspace(database_target) as workspace:
        yield Share(tmp_path / "share", workspace, database)


@pytest.fixture
def opened(monkeypatch):
    """The paths that readers are given. They run in this process, which spares each run a worker's start."""
    paths = []

    def run_here(task, items, *_):
        paths.extend(items)
        return ((item, task(item)) for item in items)

    monkeypatch.setattr(extract, "run_in_workers", run_here)
    return paths
