"""The Data Assistant: plans, loads, recipes, codes, entities and synonyms."""

from wrangler_core.workspace.facet import Facet

__all__ = ["Loading"]


class Loading(Facet):
    pass
