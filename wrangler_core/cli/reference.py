"""The master well reference's commands."""

import typer

commands = typer.Typer()
