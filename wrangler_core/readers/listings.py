"""Rows that are written out with no header, as on scout tickets. Each kind becomes a grid with a header of ours."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from wrangler_core.readers.page import Page, Word, joined
from wrangler_core.readers.reading import Grid
from wrangler_core.readers.table_words import layout_pattern
from wrangler_core.values.text import tidy

STATEMENTS = "statements"
"""The name of a grid that was gathered from sentences."""

_UNIT = r"(?:\s?(?:'|’|ft\b\.?|feet\b|m\b))"
_FIGURES = r"\d{1,3}(?:[,.]\d{3})+(?:[.,]\d{1,2})?|\d+(?:[.,]\d{1,2})?"
_DEPTH = rf"(?:{_FIGURES}){_UNIT}?"
_SIZE = r"""\d{1,2}(?:[ -]\d{1,2}/\d{1,2}|\s?[¼-¾⅛-⅞]|[.,]\d{1,3})?\s?(?:"|”|″|''|in\b\.?|inch\b)"""
_NAME = r"[^\W\d][^\W\d]*(?:[ .'/&-]+[^\W\d]+){0,4}\.?"
_INTERVAL_THEN_NAME = re.compile(rf"(?P<top>{_DEPTH}) ?- ?(?P<base>{_DEPTH}) (?P<name>{_NAME})")
_NAME_THEN_DEPTH = re.compile(
    rf"(?P<name>{_NAME})[ .:@]+(?P<top>{_DEPTH})(?: ?\( ?(?P<subsea>[-+] ?\d+) ?\)| (?P<bare>[-+]\d+))?(?:[,;]? |$)"
)
_RANGE = re.compile(rf"(?P<top>{_DEPTH}) ?(?:-|to) ?(?P<base>{_DEPTH})(?:\s*(?:[,;&]|and)\s*|\s+|\.?$)")

_Row = tuple[list[str], Word]


def listed_grids(page: Page, taken: set[Word]) -> Iterator[Grid]:
    lines = [joined(line) for line in page.lines if line[0] not in taken]
    lines = [line._replace(text=tidy(line.text)) for line in lines]
    at = 0
    while at < len(lines):
        is_captioned = bool(layout_pattern("tops_caption").match(lines[at].text))
        start = at + is_captioned
        rows = list(_tops(lines[start:])) if is_captioned or _INTERVAL_THEN_NAME.fullmatch(lines[at].text) else []
        ranked = sum(bool(layout_pattern("ranked_name").search(cells[0])) for cells, _ in rows)
        if len(rows) > 1 and (is_captioned or 2 * ranked > len(rows) > 2):
            above = [line.text for line in lines[max(start - 1, 0) : start]]
            yield _grid(page, ["Formation", "Top depth", "Base depth", "Subsea"], rows, above)
        at = lines.index(rows[-1][1], at) + 1 if rows else at + 1
    if rows := [row for line in lines for row in _perforations(line)]:
        yield _grid(page, ["Top depth", "Base depth"], rows, ["Perforations"], STATEMENTS)
    if rows := [*(row for line in lines for row in _casing(line)), *_tally_shoe(page)]:
        yield _grid(page, ["Casing size", "Casing type", "Shoe depth"], rows, ["Casing"], STATEMENTS)


def _grid(page: Page, header: list[str], rows: Sequence[_Row], context: list[str], name: str | None = None) -> Grid:
    refs = [page.ref(line.box) for _, line in rows]
    title = joined(page.lines[0]).text
    cells = [header, *(cells for cells, _ in rows)]
    return Grid(cells, [refs[0], *refs], name, [title, *context], from_ocr=page.from_ocr)


def _tops(lines: Sequence[Word]) -> Iterator[_Row]:
    for line in lines:
        if found := _INTERVAL_THEN_NAME.fullmatch(line.text):
            yield [found["name"], found["top"], found["base"], ""], line
            continue
        picks = list(_NAME_THEN_DEPTH.finditer(line.text))
        if "".join(pick[0] for pick in picks) == line.text and ":" not in line.text:
            for pick in picks:
                yield [pick["name"], pick["top"], "", (pick["subsea"] or pick["bare"] or "").replace(" ", "")], line
        elif any(map(str.isalnum, line.text)):
            return


def _perforations(line: Word) -> Iterator[_Row]:
    if label := layout_pattern("perforations_label").match(line.text):
        at = label.end()
        while found := _RANGE.match(line.text, at):
            # "4520-30" is short for 4520 to 4530.
            top, base = found["top"], found["base"]
            digits = len(base.rstrip("'’"))
            if top.isdigit() and digits == 2 < len(top):
                base = top[:-2] + base
            yield [top, base], line
            at = found.end()


@cache
def _casing_statement() -> re.Pattern[str]:
    kinds = layout_pattern("casing_kind").pattern
    return re.compile(
        rf"(?P<size>{_SIZE}),? ?(?P<kind>(?:(?:{kinds})\.? )*)(?P<verb>shoe at|shoe @|set at|set @|@|at) ?"
        rf"(?P<depth>{_DEPTH})(?![\d-]|[.,]\d| ?\(?m? ?TVD| -)",
        re.IGNORECASE,
    )


def _casing(line: Word) -> Iterator[_Row]:
    """Only a line that is about a string from its first word: in a narrative, the depth is often something else's."""
    if label := layout_pattern("casing_label").match(line.text):
        found = list(_casing_statement().finditer(line.text, label.end()))
    else:
        first = _casing_statement().match(line.text)
        found = [first] if first and first["kind"] and first["verb"].casefold() != "at" else []
    for each in found:
        yield [each["size"], each["kind"].strip(), each["depth"]], line


def _tally_shoe(page: Page) -> Iterator[_Row]:
    """A tally's rows are joints, but its title block gives the string that they make."""
    head = page.phrases[:12] if any(word.text.casefold() == "tally" for word in page.words) else []
    titles = [tidy(each.text) for line in head for each in line if layout_pattern("tally_title").search(each.text)]
    size = re.match(_SIZE, titles[0]) if titles else None
    for line in map(joined, head):
        label = layout_pattern("shoe_label").search(line.text)
        if size and label and (depth := re.match(rf"(?:{_FIGURES}){_UNIT}(?! ?TVD)", line.text[label.end() :])):
            yield [size[0], "liner" if "liner" in titles[0].casefold() else "casing", depth[0]], line
