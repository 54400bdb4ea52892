"""Commands for tables that wait in crawled files."""

import typer

commands = typer.Typer()
