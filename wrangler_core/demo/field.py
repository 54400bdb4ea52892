"""The invented Larkspur field. Every demo file is written from these facts, so the files agree with each other."""

from dataclasses import dataclass

FIELD, COUNTY, STATE = "Larkspur", "Barton", "Kansas"
FORMATIONS = {"Heebner Shale": 2980, "Lansing": 3105, "Marmaton": 3340, "Viola": 3455, "Arbuckle": 3560}
"""Depths in feet at the crest of the structure."""


@dataclass(frozen=True)
class DemoWell:
    api: str
    name: str
    operator: str
    latitude: float
    longitude: float
    spud_date: str
    datum_elevation: float
    below_crest: float

    @property
    def uwi(self) -> str:
        return self.api.replace("-", "").ljust(14, "0")

    @property
    def tops(self) -> dict[str, float]:
        return {name: depth + self.below_crest for name, depth in FORMATIONS.items()}

    @property
    def total_depth(self) -> float:
        return self.tops["Arbuckle"] + 90


# No county has issued well numbers this high, so these ids belong to no real well.
WELLS = (
    DemoWell("15-009-90001", "Larkspur 1", "Example Oil Company", 38.512, -98.761, "1981-03-14", 1912, 0),
    DemoWell("15-009-90002", "Larkspur 2", "Example Oil Company", 38.518, -98.749, "1981-07-22", 1920, 14),
    DemoWell("15-009-90003", "Larkspur 3", "Example Oil Co.", 38.503, -98.752, "1983-10-30", 1905, 22),
    DemoWell("15-009-90004", "Meadow 1", "Sample Petroleum", 38.497, -98.778, "1994-05-17", 1898, 41),
    DemoWell("15-009-90005", "Meadow 2", "Sample Petroleum", 38.526, -98.774, "1996-09-25", 1931, 35),
    DemoWell("15-009-90006", "North Creek 1", "Sample Petroleum", 38.539, -98.738, "2004-11-19", 1944, 68),
)
