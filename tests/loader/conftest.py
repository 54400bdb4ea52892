import json

import pytest
from sqlalchemy import select

from wrangler_core import Workspace
from wrangler_core.cli.main import run
from wrangler_core.database.model import data_table, mirror_table

WELLS = """API,Well Name,Operator,Well Status,Latitude,Longitude,Total Depth (ft)
15-009-90001,Larkspur 1,Example Oil Company,Producing,38.51,-98.76,3650
15-009-90002,Larkspur 2,Example Oil Co.,Producing,38.52,-98.75,3664
"""
TOPS = """API,Formation,MD (ft)
15-009-90001,Lansing,3105
15-009-90001,Viola,3455
15-009-90002,Lansing,3119
"""
ONE, TWO = "15009900010000", "15009900020000"


class Desk:
    """An operator's files, the command line, and a look at the database."""

    def __init__(self, folder, target, database, capture):
        self.folder, self.target, self.database, self._capture = folder, target, database, capture

    def file(self, text, name="file.csv"):
        self.folder.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")
        return self.folder / name

    def text(self, *arguments, exits=0):
        self._capture.readouterr()
        code = run([*map(str, arguments), "--db", self.target])
        printed = self._capture.readouterr()
        assert code == exits, printed
        return printed.out

    def run(self, *arguments, exits=0):
        return json.loads(self.text(*arguments, "--json", exits=exits))

    def load(self, text, *options, name="file.csv"):
        return self.run("load", self.file(text, name), "--accept", *options)

    def plan(self, text, *options):
        return self.run("plan", self.file(text, "planned.csv"), *options)

    def rows(self, table, *names, held=False):
        table = (mirror_table if held else data_table)(table) if isinstance(table, str) else table
        with self.database.read() as connection:
            found = connection.execute(select(*table.c[names])).all()
        return sorted((row[0] if len(names) == 1 else tuple(row) for row in found), key=repr)


def targets(plan):
    return {column["source"]: column["target"] for column in plan["columns"]}


def fates(result):
    counts = tuple(result[fate] for fate in ("inserted", "updated", "duplicate", "held", "ignored"))
    assert sum(counts) == result["read"]
    return counts


@pytest.fixture
def desk(tmp_path, database_target, database, capsys):
    return Desk(tmp_path / "files", database_target, database, capsys)


@pytest.fixture
def wells(desk):
    return desk.load(WELLS, name="wells.csv")


@pytest.fixture
def loading(database_target):
    with Workspace(database_target) as workspace:
        yield workspace.loading
