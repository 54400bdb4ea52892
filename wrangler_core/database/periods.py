"""A volume is keyed by the first day of its period, whichever day of it a file states."""

from wrangler_core.database.rows import Rows

_MONTHS_IN = {"MONTH": 1, "QUARTER": 3, "YEAR": 12}


def start_periods(rows: Rows) -> None:
    days, kinds = rows["period_start"], rows["period_type"]
    # The first of a month is a start already, as that of a fiscal year is.
    later = {day for day in set(days) if day and not day.endswith("-01")}
    if later and not _MONTHS_IN.keys().isdisjoint(kinds):
        rows.columns["period_start"] = [
            _first_day(day, _MONTHS_IN[kind]) if day in later and kind in _MONTHS_IN else day
            for day, kind in zip(days, kinds, strict=True)
        ]


def _first_day(day: str, months: int) -> str:
    return f"{day[:4]}-{(int(day[5:7]) - 1) // months * months + 1:02}-01"
