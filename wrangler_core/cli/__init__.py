"""The `wrangler` command: a thin skin on the public API."""

from wrangler_core.cli.main import main

__all__ = ["main"]
