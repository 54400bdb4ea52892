"""Tops whose depth is given in words, such as "not reached"."""

from wrangler_core.database.rows import Rows
from wrangler_core.matching.shapes import pattern

_TOPS = ("top_depth", "top_tvd", "top_tvdss")
_BASES = ("base_depth", "base_tvd", "base_tvdss")


def qualify_picks(rows: Rows) -> None:
    """The words become the qualifier of a row with no depth. A base that was not reached leaves its top a pick."""
    depths = [name for name in (*_TOPS, *_BASES) if name in rows.columns]
    words = {cell for name in depths for cell in set(rows[name]) if cell and pattern("qualifier").fullmatch(cell)}
    if not words:
        return
    rows.columns |= {name: list(rows[name]) for name in (*depths, "qualifier")}
    for position in range(len(rows)):
        stated = {name: cell for name in depths if (cell := rows[name][position])}
        worded = {name: cell for name, cell in stated.items() if cell in words}
        if worded and worded == stated and not rows["qualifier"][position]:
            rows.set("qualifier", position, next(iter(worded.values())))
        elif worded and (worded == stated or worded.keys().isdisjoint(_TOPS)):
            rows.set_aside(position, worded)
        else:
            continue
        for name in worded:
            rows.set(name, position, None)
