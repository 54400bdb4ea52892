"""The File Catalog's commands."""

from typing import Annotated

import typer

import wrangler_core as core
from wrangler_core.cli.output import Db, Json, long_call, show

commands = typer.Typer()


@commands.command()
def catalog(root: str, db: Db = None, as_json: Json = False) -> None:
    """Crawl a folder, read its files and land their data."""
    with core.Workspace(db) as workspace, long_call() as (progress, cancel):
        report = workspace.catalog(root, None, progress, cancel)
    show(report, as_json, str)


@commands.command()
def inspect(
    file: str,
    deep: Annotated[bool, typer.Option("--deep", help="Curve statistics, all seismic geometry, and OCR.")] = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show what the readers see in one file. It needs no database."""
    show(core.inspect_file(file, deep), as_json, str)
