"""The master well reference."""

from wrangler_core.workspace.facet import Facet

__all__ = ["Reference"]


class Reference(Facet):
    pass
