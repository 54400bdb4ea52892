"""Commands that show what landed and what waits, and settle it."""

import typer

commands = typer.Typer()
