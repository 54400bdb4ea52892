"""A share of small LAS files, and a look into the database that catalogs it."""

from sqlalchemy import select

from wrangler_core import CatalogOptions
from wrangler_core.database.model import data_table, mirror_table
from wrangler_core.database.model.catalog import files

API, UWI = "15-009-90001", "15009900010000"
LOCATED = {"LATI": "38.5", "LONG": "-98.7"}


def las(curves=("GR",), **header):
    well = "".join(f" {name}. {value} : \n" for name, value in header.items())
    data = "".join(f"{depth} {' '.join('50' for _ in curves)}\n" for depth in (100, 101, 102))
    return (
        "~V\n VERS. 2.0 : \n WRAP. NO : \n~W\n STRT.FT 100 : \n STOP.FT 102 : \n STEP.FT 1 : \n NULL. -999.25 : \n"
        f"{well}~C\n DEPT.FT : \n{''.join(f' {name}.GAPI : {chr(10)}' for name in curves)}~A\n{data}"
    )


class Share:
    def __init__(self, root, workspace, database):
        self.root, self.workspace, self.database = root, workspace, database
        root.mkdir()

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def log(self, name, **header):
        return self.write(name, las(**{"API": API, "WELL": "Smith 1"} | header))

    def catalog(self, root=None, **options):
        return self.workspace.catalog(root or self.root, CatalogOptions(workers=1, **options))

    def query(self, table, *names, **where):
        with self.database.read() as connection:
            found = connection.execute(select(*table.c[names]).filter_by(**where)).all()
        return sorted((row[0] if len(names) == 1 else tuple(row) for row in found), key=repr)

    def files(self, *names):
        return self.query(files, *names, origin="crawl")

    def landed(self, table, *names):
        return self.query(data_table(table), *names)

    def held(self, table, *names):
        return self.query(mirror_table(table), *names)
