"""Records a release: python -m tests.compatibility.freeze NAME EMPTY_FOLDER

The folder's path ends up inside the stored files, so give a neutral one such as /srv/example.
"""

import json
import os
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path

from tests.compatibility.surface import printed_json, surface
from wrangler_core import Settings, save_settings

RELEASES = Path(__file__).parent / "releases"
DATABASES = ("demo.db", "vault/.wrangler/index.db")


def contents(database):
    """Every row of every table, by column name."""
    with closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: list(map(dict, connection.execute(f"SELECT * FROM {name}"))) for (name,) in tables}


def freeze(name, folder):
    os.environ |= {"LOGNAME": "operator", "XDG_CONFIG_HOME": str(folder), "WIN_PD_OVERRIDE_APPDATA": str(folder)}
    lines = (f"{json.dumps(key)}: {json.dumps(' '.join(parts))}" for key, parts in surface(folder).items())
    RELEASES.mkdir(exist_ok=True)
    (RELEASES / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    printed_json(folder, "load", folder / "share/Spreadsheets/monthly production.xlsx", "--accept")
    printed_json(folder, "catalog", folder / "share", "--vault", folder / "vault")
    save_settings(Settings(str(folder / "demo.db"), str(folder / "vault"), "USA", True, "http://localhost/v1", "small"))
    with zipfile.ZipFile(RELEASES / f"{name}.zip", "w", zipfile.ZIP_LZMA) as archive:
        for stored in (*DATABASES, "recipe.json", "DataWrangler/settings.json"):
            archive.write(folder / stored, stored)


if __name__ == "__main__":
    freeze(sys.argv[1], Path(sys.argv[2]))
