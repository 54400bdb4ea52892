"""Tables in crawled files that wait for a word or for a person."""

from wrangler_core.workspace.facet import Facet

__all__ = ["Documents"]


class Documents(Facet):
    pass
