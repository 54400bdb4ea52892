"""`wrangler db`."""

import typer

commands = typer.Typer()
