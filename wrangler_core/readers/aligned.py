"""Text whose columns are set apart by spaces."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise, takewhile

_RULE = re.compile(r"\s*([-=_]{2,}\s+)+[-=_]{2,}\s*")
_TOKEN = re.compile(r'"[^"]*"|\S+')
_PHRASE = re.compile(r"\S+(?: \S+)*")
_NUMBER = re.compile(r"(?<!\S)[-+]?[\d.,]*\d(?!\S)")
_UNIT = re.compile(r"\(.*\)|\[.*\]")


def aligned_splitter(sample: list[str]) -> Callable[[Iterable[str]], Iterator[list[str]]]:
    lines = [line.rstrip().expandtabs() for line in sample if line.strip()]
    body = [line for line in lines if _NUMBER.search(line) and not line.lstrip().startswith("#") and ": " not in line]
    if rule := next(filter(_RULE.fullmatch, lines), None):
        return partial(_split, partial(_cut, [0, *(run.start() for run in list(_TOKEN.finditer(rule))[1:])]))
    widths = Counter(len(_tokens(line)) for line in body)
    width, count = widths.most_common(1)[0] if body else (0, 0)
    starts = _starts(body[len(body) // 10 :], lines)
    # Only positions can show which cell of a short line is the empty one.
    is_ragged = count < len(body) and len(starts) > 1 and len(starts) >= width
    has_phrases = len(starts) > 1 and sum("  " in line.strip() for line in body) > len(body) / 2
    names_each_token = any(len(_words(width, line)) == width and not _NUMBER.search(line) for line in lines)
    if '"' not in "".join(body) and (is_ragged or (has_phrases and not (count == len(body) and names_each_token))):
        return partial(_split, partial(_cut, starts))
    return partial(_split, partial(_words, width))


def _split(cells: Callable[[str], list[str]], lines: Iterable[str]) -> Iterator[list[str]]:
    lines = iter(lines)
    for line in lines:
        if line.strip() == "BEGIN HEADER":
            # Petrel lists its columns one a line. The blank rows keep the lines' numbers.
            names = [name.strip() for name in takewhile(lambda name: name.strip() != "END HEADER", lines)]
            yield from [[]] * (len(names) + 1)
            yield [name.rpartition(",")[2] for name in names]
        else:
            yield cells(line.rstrip().expandtabs())


def _tokens(line: str) -> list[str]:
    return [token.strip('"') if token[0] == '"' else token for token in _TOKEN.findall(line)]


def _words(width: int, line: str) -> list[str]:
    """A line of the table's width is cut at every space. Any other is a header of phrases, or a title."""
    bare = line.lstrip(" #")
    tokens = _tokens(bare)
    if "#" in line[: len(line) - len(bare)] and (": " in bare or _NUMBER.search(bare)):
        return [line.strip()]
    named: list[str] = []
    for token in tokens:
        if named and _UNIT.fullmatch(token) and len(tokens) > width:
            named[-1] += " " + token
        else:
            named.append(token)
    phrases = _PHRASE.findall(bare)
    if len(named) == width and not named[0].endswith(":"):
        return named
    return phrases if len(phrases) == width and not _NUMBER.search(bare) else [line.strip()]


def _starts(body: list[str], lines: list[str]) -> list[int]:
    """Where each column starts: after each run of positions at which no row has a character."""
    used = {at for line in body for at, character in enumerate(line) if character != " "}
    first = lines.index(body[0]) if body else 0
    header = next((line for line in reversed(lines[:first]) if "  " in line.strip() and not _NUMBER.search(line)), "")
    named = {at for phrase in _PHRASE.finditer(header) for at in range(*phrase.span())}
    if not any(len(_runs(used & set(range(*phrase.span())), 2)) > 1 for phrase in _PHRASE.finditer(header)):
        used |= named
    return [0, *_runs(used, 1 if header else 2)[1:]]


def _runs(positions: set[int], gap: int) -> list[int]:
    return [at for before, at in pairwise([-gap - 1, *sorted(positions)]) if at - before > gap]


def _cut(starts: list[int], line: str) -> list[str]:
    """A word that overhangs its column's start stays whole. A line that fits no columns is one cell."""
    cuts = [0]
    for start in starts[1:]:
        cut = start
        while 0 < cut < len(line) and line[cut - 1] != " " and line[cut] != " ":
            cut -= 1
        if start - cut > 3:
            return [line.strip()]
        cuts.append(max(cut, cuts[-1]))
    if ": " in line and (line.lstrip().startswith("#") or "  " not in line.strip()):
        return [line.strip()]
    return [line[start:end].strip() for start, end in pairwise([*cuts, len(line)])]
