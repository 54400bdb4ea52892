"""What DLIS and LIS share: dlisio's faults and text, and several logical files that may name several wells."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import dlisio
import numpy as np

from wrangler_core.readers.logs.facts import well_header
from wrangler_core.readers.logs.items import Item
from wrangler_core.readers.reading import Reading
from wrangler_core.values.problems import Problem, Unreadable
from wrangler_core.values.text import squash

DAMAGE = (RuntimeError, ValueError, EOFError, LookupError, TypeError, AttributeError)
"""What dlisio raises for a damaged file."""
_MOST_NAMED = 10


@contextmanager
def open_tape(kind: Literal["DLIS", "LIS"], path: str, problems: list[Problem]) -> Iterator[Any]:
    """Its logical files."""
    open(path, "rb").close()  # dlisio reports a file that it cannot reach as it does a damaged one
    try:
        files = (dlisio.dlis if kind == "DLIS" else dlisio.lis).load(path, _error_handler(problems))
    except (*DAMAGE, OSError) as error:
        raise Unreadable(f"it is not a {kind} well log, or its start is cut short or damaged") from error
    with files:
        if not len(files):
            raise Unreadable(f"it is not a {kind} well log, or is cut short: it holds no logical file")
        yield files


def _error_handler(problems: list[Problem]) -> Any:
    """Keeps what lies before the damage, and names the damage."""

    def name(message: str) -> None:
        problem = Problem(f"it is damaged or cut short, and part of it was not read ({first_line(message)})")
        if problem not in problems and len(problems) < _MOST_NAMED:
            problems.append(problem)

    # The formats allow only ASCII, yet degree signs abound. dlisio has this setting only for the whole process.
    dlisio.common.set_encodings(["latin1"])
    ignore = dlisio.common.Actions.SWALLOW
    return dlisio.common.ErrorHandler(info=ignore, minor=ignore, major=ignore, critical=name)


def first_line(error: object) -> str:
    return re.sub(r"^Problem:\s*", "", str(error).strip()).partition("\n")[0][:160]


def plain_text(value: object) -> str:
    if isinstance(value, float | np.floating):
        number = float(value)
        # Most are stored in 32 bits, so that 54.9 arrives as 54.90000153.
        narrow = abs(number) < 1e38 and float(np.float32(number)) == number
        return (f"{number:.7g}" if narrow else repr(number)) if math.isfinite(number) else ""
    text = value.decode("latin-1") if isinstance(value, bytes) else "" if value is None else str(value)
    return text.replace("\0", " ").strip()


def add_well(reading: Reading, logical_files: list[list[Item]]) -> None:
    items = [item for items in logical_files for item in items if item.value]
    lines = (" ".join(filter(None, (x.mnemonic, x.value, x.unit, x.description))) for x in items)
    reading.pages = ["\n".join(dict.fromkeys(lines))]
    headers = [header.values for items in logical_files if (header := well_header(items, []))]
    ids = {str(values["uwi"]) for values in headers if "uwi" in values}
    names = {squash(str(values["well_name"])): str(values["well_name"]) for values in headers if "well_name" in values}
    if len(wells := ids or set(names.values())) > 1:
        reading.problems.append(
            Problem(f"it holds logs of several wells, so it names none: {', '.join(sorted(wells))}")
        )
    else:
        reading.well = well_header(items, reading.problems)
