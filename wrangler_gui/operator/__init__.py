"""The operator's pages: catalog runs, loading, the work queue, history, synonyms and settings."""

from wrangler_gui.operator.commands import install

__all__ = ["install"]
