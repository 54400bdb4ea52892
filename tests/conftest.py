from pathlib import Path

import pytest

from wrangler_core.database.connection import Database, backend_for

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"


@pytest.fixture
def database_target(tmp_path):
    """Where this test's empty database is."""
    return str(tmp_path / "database" / "wells.db")


@pytest.fixture
def database(database_target):
    database = Database(backend_for(database_target))
    yield database
    database.close()


@pytest.fixture(scope="session")
def corpus():
    if not CORPUS.is_dir():
        pytest.skip("the public corpus is not at ../shared/corpus")
    return CORPUS
