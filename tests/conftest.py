import os
from pathlib import Path

import keyring
import pytest
from keyring.backend import KeyringBackend
from sqlalchemy import Engine, event

from tests.database.scratch import ScratchFiles, ScratchServer
from tests.tsql.check import TsqlCheck
from tests.tsql.parser import LIBRARY
from wrangler_core.database.connection import Database, backend_for
from wrangler_core.workspace import settings

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"
TEST_SERVER = os.environ.get("WRANGLER_TEST_DB")
FOLDER_VARIABLES = {
    "config": ("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_APPDATA"),
    "data": ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"),
    "state": ("XDG_STATE_HOME",),
    "machine": ("XDG_CONFIG_DIRS", "WIN_PD_OVERRIDE_COMMON_APPDATA"),
    "documents": ("XDG_DOCUMENTS_DIR", "WIN_PD_OVERRIDE_PERSONAL"),
}


def pytest_report_header():
    parser = "ScriptDom and our rules" if LIBRARY.exists() else "our rules alone (see .ci/install-tsql-parser)"
    return f"database: {'the server in WRANGLER_TEST_DB' if TEST_SERVER else 'SQLite'}; T-SQL check: {parser}"


def pytest_configure(config):
    config.addinivalue_line("markers", "database: runs on the server that WRANGLER_TEST_DB names, if it is set")


def pytest_itemcollected(item):
    if "scratch" in item.fixturenames:
        item.add_marker("database")


class KeyringInMemory(KeyringBackend):
    priority = 0

    def __init__(self):
        self.secrets = {}

    def get_password(self, service, username):
        return self.secrets.get((service, username))

    def set_password(self, service, username, password):
        self.secrets[service, username] = password

    def delete_password(self, service, username):
        self.secrets.pop((service, username), None)


def use_folders_under(home, monkeypatch):
    for folder, variables in FOLDER_VARIABLES.items():
        for variable in variables:
            monkeypatch.setenv(variable, str(home / folder))
    keyring.set_keyring(KeyringInMemory())


@pytest.fixture(scope="session", autouse=True)
def away_from_the_real_user(tmp_path_factory):
    """For fixtures that outlive a test, and for the programs that tests start."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        use_folders_under(tmp_path_factory.mktemp("home"), monkeypatch)
        for variable in ("WRANGLER_DB", "WRANGLER_DB_PASSWORD", "WRANGLER_AI_KEY"):
            monkeypatch.delenv(variable, raising=False)
        monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
        monkeypatch.setattr(settings, "REGISTRY_KEY", r"Software\DataWrangler tests")
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Where this test's settings, default database and log go."""
    use_folders_under(folder := tmp_path_factory.mktemp("home"), monkeypatch)
    return folder


@pytest.fixture(scope="session", autouse=True)
def tsql():
    check = TsqlCheck()
    event.listen(Engine, "before_cursor_execute", check.before_cursor_execute)
    yield check
    check.close()


@pytest.fixture(autouse=True)
def only_valid_tsql(tsql):
    yield
    if faults := tsql.take_faults():
        pytest.fail("This would fail on SQL Server:\n" + "\n".join(faults), pytrace=False)


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    scratch = ScratchServer(TEST_SERVER) if TEST_SERVER else ScratchFiles(tmp_path_factory.mktemp("template"))
    with pytest.MonkeyPatch.context() as monkeypatch:
        if TEST_SERVER:
            scratch.share_sessions(monkeypatch)
        yield scratch
    scratch.close()


@pytest.fixture
def server(scratch):
    if not TEST_SERVER:
        pytest.skip("WRANGLER_TEST_DB names no SQL Server")
    return scratch


@pytest.fixture
def database_target(scratch, tmp_path):
    """Where this test's empty database is: a file, or a URL."""
    return scratch.fresh(tmp_path / "database")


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
