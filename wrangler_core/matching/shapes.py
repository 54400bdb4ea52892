"""The shapes that a crawled table can have. They are data: see `resources/shapes.toml`."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache

from wrangler_core.values.resources import resource_toml


@dataclass(frozen=True, eq=False)
class Shape:
    name: str
    table: str
    needs: list[list[str]]
    topic: str
    named: str
    foreign: str
    sign: list[str] = field(default_factory=list)
    proofs: list[list[str]] = field(default_factory=list)
    backed: list[str] = field(default_factory=list)
    title: str = ""
    rewrites: list[list[str]] = field(default_factory=list)
    prefer: str = ""
    never: dict[str, str] = field(default_factory=dict)
    first_of: list[str] = field(default_factory=list)
    not_rows: str = ""
    not_rows_under: dict[str, str] = field(default_factory=dict)
    whole: bool = False

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    def reworded(self, header: str) -> str:
        for rule, replacement in self.rewrites:
            header = compiled(rule).sub(f" {replacement} ", header).strip()
        return " ".join(header.split())

    def unmet(self, targets: Collection[str]) -> list[str]:
        return [group[0] for group in self.needs if not any(target in targets for target in group)]

    def essentials(self, targets: Collection[str]) -> list[str]:
        """The targets that the rows stand on: the first that is claimed of each needed group."""
        return [next(each for each in group if each in targets) for group in self.needs if set(group) & set(targets)]


@cache
def shapes() -> list[Shape]:
    return [Shape(name, **rules) for name, rules in resource_toml("shapes.toml")["shapes"].items()]


@cache
def compiled(rule: str) -> re.Pattern[str]:
    """An empty rule matches nothing."""
    return re.compile(rule or "(?!)", re.IGNORECASE)


def pattern(name: str) -> re.Pattern[str]:
    return compiled(resource_toml("shapes.toml")["patterns"][name])


def rank_of(header: str) -> tuple[int, str] | None:
    """The stratigraphic rank that a header names, and how fine it is."""
    ranks = resource_toml("shapes.toml")["ranks"].items()
    return next(((at, rank) for at, (rank, rule) in enumerate(ranks) if compiled(rule).search(header)), None)


@cache
def plausible_ranges(target: str) -> dict[str, tuple[float, float]]:
    found = (ranges for names, ranges in resource_toml("shapes.toml")["plausible"].items() if target in names.split())
    return {unit: (low, high) for unit, (low, high) in next(found, {}).items()}
