"""The read side for the window: inventory, wells, the map and previews."""

from wrangler_core.workspace.facet import Facet

__all__ = ["Browsing"]


class Browsing(Facet):
    pass
