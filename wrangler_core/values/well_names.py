"""Comparing well names, which every source punctuates and orders in its own way."""

import re

_FILLERS = frozenset({"no", "nr", "number", "well"})


def name_key(well_name: str | None, lease_name: str | None = None, well_number: str | None = None) -> str | None:
    """One key for `Smith "A" No. 1`, `#1 SMITH A`, and lease `Smith A` with number `01`. A bare number has none."""
    words, numbers = _parts(well_name)
    lease_words, lease_numbers = _parts(None if words and max(map(len, words)) > 2 else lease_name)
    stated_words, stated_numbers = _parts(None if numbers else well_number)
    words, numbers = lease_words + words + stated_words, lease_numbers + numbers + stated_numbers
    return " ".join(["".join(words), *numbers])[:255] if words else None


def _parts(text: str | None) -> tuple[list[str], list[str]]:
    tokens = re.findall(r"[^\W\d_]+|\d+", (text or "").casefold())
    words = [token for token in tokens if not token.isdigit() and token not in _FILLERS]
    return words, [token.lstrip("0") or "0" for token in tokens if token.isdigit()]
