"""The Data Assistant's commands."""

import typer

commands = typer.Typer()
