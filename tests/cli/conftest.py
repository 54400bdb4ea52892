import json

import pytest

from tests.catalog.conftest import opened, share
from wrangler_core.cli.main import run

__all__ = ["opened", "share"]


@pytest.fixture
def wrangler(database_target, capsys):
    """Runs a command on the test's database, checks its exit code, and gives what it printed."""

    def command(*arguments, code=0):
        capsys.readouterr()
        assert run([*map(str, arguments), "--db", database_target]) == code
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in arguments else printed.out + printed.err

    return command
