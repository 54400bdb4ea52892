"""The coordinate system that free text names, such as a SEG-Y header. Anything in doubt is no system."""

import re
from contextlib import suppress

from wrangler_core.values.coordinates import is_projected, read_crs
from wrangler_core.values.problems import BadValue
from wrangler_core.values.resources import resource_toml

_CODE = re.compile(r"EPSG\W{0,4}(?:CODE\W{0,4})?(\d{4,5})\b", re.I)
_UTM = re.compile(r"UTM|U\.T\.M|MGA|AMG|UNIVERSAL TRANSVERSE", re.I)
_ZONE = re.compile(
    r"(?:UTM|MGA|AMG|ZONE)[\W_]{0,4}(?:ZONE|ID|NO|NUMBER|Z)?[ \t:=_.]{0,20}(\d\d?)(?!\d) ?([C-X](?![A-Z]))?", re.I
)
_LABELLED = re.compile(r"(?:CRS|COORDINATE (?:REFERENCE )?SYSTEM|PROJECTION|HZCS) *[:=] *(.+?) *(?:  |$)", re.I | re.M)
_SHORTEST_DATUM = 4


def crs_in_text(text: str) -> str | None:
    """Its map projection, or only its datum when it names no projection that we know."""
    coded = _known(*(f"EPSG:{code}" for code in _CODE.findall(text)))
    datums = _datums(text)
    for systems in (coded, _known(*_LABELLED.findall(text)), _zones(text, datums)):
        if projected := {crs for crs in systems if is_projected(crs)}:
            return projected.pop() if len(projected) == 1 else None
    geographic = coded or _known(*datums)
    return geographic.pop() if len(geographic) == 1 else None


def _known(*names: str) -> set[str]:
    found = set()
    for name in names:
        with suppress(BadValue):
            found.add(read_crs(name))
    return found


def _datums(text: str) -> set[str]:
    """A datum named beside WGS 84 is the file's own only if the other is the target of its shift."""
    text = re.sub(r"\bTO WGS\W?84", "", text, flags=re.I)
    words = re.findall(r"[a-z]+|\d+", text.casefold())
    runs = {"".join(words[start : start + size]) for size in range(1, 5) for start in range(len(words))}
    spellings = resource_toml("datums.toml")
    return {spellings[run] for run in runs & spellings.keys() if len(run) >= _SHORTEST_DATUM}


def _zones(text: str, datums: set[str]) -> set[str]:
    zones = _ZONE.findall(text) if _UTM.search(text) else []
    if len(datums) != 1 or len({int(number) for number, _ in zones}) != 1:
        return set()
    [datum], number = datums, int(zones[0][0])
    # A letter is a hemisphere or a latitude band, and the bands from N on are northern.
    halves = {"S" if letter.upper() < "N" or letter in "Ss" else "N" for _, letter in zones if letter}
    words = re.findall(r"(?:\d\W{0,3}|UTM\W{1,3})(NORTH|SOUTH)(?:ERN)?\b|(NORTH|SOUTH)(?:ERN)? HEMI", text.upper())
    halves = halves or {(first or second)[0] for first, second in words} or {"N", "S"}
    names = [f"{datum} / UTM zone {number}{half}" for half in halves]
    return _known(*names, f"{datum} / MGA zone {number}", f"{datum} / AMG zone {number}")
