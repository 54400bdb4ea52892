"""The work queue: what is held or in conflict, and settling it."""

from wrangler_core.workspace.facet import Facet

__all__ = ["Review"]


class Review(Facet):
    pass
