"""SQL Server beside SQLite: the same loads and the same crawl on each, timed, and their results compared.

WRANGLER_TEST_DB=mssql+pyodbc://... python -m tests.benchmarks.server ../shared/corpus [bulk] [teapot] [catalog]
"""

import contextlib
import io
import json
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from sqlalchemy import func, select

from tests.database.scratch import ScratchFiles, ScratchServer
from wrangler_core.cli.main import run
from wrangler_core.database.bulk import insert_columns
from wrangler_core.database.connection import Database, backend_for
from wrangler_core.database.data_tables import DATA_TABLES
from wrangler_core.database.model import data_table, mirror_table

ROWS = 20_000


def wrangler(target, *arguments):
    printed, started = io.TextIOWrapper(io.BytesIO()), time.perf_counter()
    with contextlib.redirect_stdout(printed):
        code = run([*map(str, arguments), "--db", target, "--json"])
    result = json.loads(printed.buffer.getvalue())
    if code:
        sys.exit(f"{arguments}: {result}")
    return result, time.perf_counter() - started


def teapot(target, corpus):
    picks, wells = [corpus / "teapot" / "teapot.csv"], [corpus / "teapot" / "TeapotDomeWellHeaders.csv"]
    for options in (picks, [*wells, "--crs", "EPSG:32056", "--codes", "add"], picks):
        result, seconds = wrangler(target, "load", *options, "--accept")
        counts = {name: result[name] for name in ("read", "inserted", "duplicate", "held")}
        print(f"  {options[0].name}: {counts}, {seconds:.1f} s, {result['read'] / seconds:,.0f} rows a second")


def catalog(target, corpus):
    _, seconds = wrangler(target, "catalog", corpus)
    print(f"  {wrangler(target, 'status')[0]['files']}, {seconds:.0f} s")


def bulk(target, _corpus):
    """Our route, beside pyodbc's own."""
    table = mirror_table("dv_well_formation_top")
    columns = {"row_id": range(ROWS), "top_depth": [n / 7 for n in range(ROWS)], "load_id": [1] * ROWS}
    columns |= {name: [f"{name} {n}" for n in range(ROWS)] for name in ("uwi", "strat_unit", "source_ref")}

    def fast_executemany(connection, table, columns):
        cursor = connection.connection.cursor()
        cursor.fast_executemany = True
        statement = f"INSERT INTO {table.fullname} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        cursor.executemany(statement, list(zip(*columns.values(), strict=True)))

    with closing(Database(backend_for(target))) as database:
        for route in [insert_columns] if database.backend.file else [insert_columns, fast_executemany]:
            with database.write() as connection:
                started = time.perf_counter()
                route(connection, table, columns)
                seconds = time.perf_counter() - started
                arrived = connection.scalar(select(func.count()).select_from(table))
                connection.execute(table.delete())
            print(f"  {route.__name__}: {arrived:,} rows, {arrived / seconds:,.0f} a second")


def contents(target):
    """Every landed and held row, without the ids that depend on which worker finished first."""
    with closing(Database(backend_for(target))) as database, database.read() as connection:
        return Counter(
            (table.name, *row)
            for name, spec in DATA_TABLES.items()
            for table in (data_table(name), mirror_table(name))
            for row in connection.execute(select(*table.c[spec.stored]))
        )


def main(corpus, *jobs):
    with tempfile.TemporaryDirectory() as folder, closing(ScratchServer(os.environ["WRANGLER_TEST_DB"])) as server:
        files = ScratchFiles(Path(folder))
        for job in (job for job in (bulk, teapot, catalog) if job.__name__ in jobs or not jobs):
            results = []
            for name, scratch in (("SQLite", files), ("the server", server)):
                print(f"{job.__name__} on {name}", flush=True)
                job(target := scratch.fresh(Path(folder, job.__name__)), Path(corpus))
                results.append(contents(target))
            differing = (results[0] - results[1]) + (results[1] - results[0])
            print(f"{results[1].total():,} rows on the server, and {differing.total():,} that differ from SQLite's")
            for row in sorted(differing, key=repr)[:10]:
                print("  ", "SQLite" if results[0][row] > results[1][row] else "server", str(row)[:400])


if __name__ == "__main__":
    main(*sys.argv[1:])
