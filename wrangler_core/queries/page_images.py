"""PDF pages as plain pixels."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from math import sqrt
from typing import Any

from wrangler_core.values.problems import Unreadable
from wrangler_core.values.source_refs import Box

_PDFIUM = threading.Lock()
"""pdfium may be in only one thread at a time, whichever document it has."""
# A scanned log is one page, metres long.
_MOST_PIXELS, _LONGEST_SIDE = 16_000_000, 30_000


@dataclass(frozen=True)
class PageImage:
    page: int
    pages: int
    size: tuple[float, float]
    """In points, as the page is displayed."""
    width: int
    height: int
    pixels: bytes
    """Rows of red, green, blue and an unused byte."""


def page_image(path: str, number: int, scale: float) -> PageImage:
    with _document(path) as document:
        number = max(1, min(number, len(document)))
        with closing(document[number - 1]) as page:
            width, height = page.get_size()
            scale = min(scale, sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
            with closing(page.render(scale, rev_byteorder=True, prefer_bgrx=True)) as bitmap:
                pixels = bytes(bitmap.buffer)
                return PageImage(number, len(document), (width, height), bitmap.width, bitmap.height, pixels)


def box_of(path: str, number: int, words: str) -> Box | None:
    """Where `words` first stand on a page, or else the first of them."""
    import pypdfium2

    with _document(path) as document, closing(document[min(number, len(document)) - 1]) as page:
        text = page.get_textpage()
        found = next(filter(None, (text.search(sought).get_next() for sought in (words, words.split()[0]))), None)
        if not (found and text.count_rects(*found)):
            return None
        left, bottom, right, top = text.get_rect(0)
        shown = pypdfium2.PdfPosConv(page, (0, 0, *map(round, page.get_size()), 0))
        xs, ys = zip(shown.to_bitmap(left, top), shown.to_bitmap(right, bottom), strict=True)
        return min(xs), min(ys), max(xs), max(ys)


@contextmanager
def _document(path: str) -> Iterator[Any]:
    import pypdfium2

    with _PDFIUM, open(path, "rb") as stream:
        try:
            with pypdfium2.PdfDocument(stream) as document:
                document.init_forms()
                yield document
        except pypdfium2.PdfiumError as error:
            raise Unreadable("it is damaged or encrypted") from error
