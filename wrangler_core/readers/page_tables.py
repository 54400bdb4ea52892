"""Finding the tables on a document's pages."""

from collections.abc import Sequence

from wrangler_core.readers.page import Page
from wrangler_core.readers.reading import Grid


def suggests_table(page: Page) -> bool:
    return any(word.text.casefold() in ("depth", "md", "top") for word in page.words)


def find_grids(pages: Sequence[Page]) -> list[Grid]:
    return []
