"""Round numbers for the axes of plots and maps."""

from datetime import date
from math import ceil, floor, log10


def round_step(rough: float) -> float:
    """The least of 1, 2 and 5 times a power of ten that is not below `rough`."""
    power = 10.0 ** floor(log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)


def ticks(low: float, high: float, count: float) -> list[float]:
    step = round_step((high - low) / max(count, 1))
    return [number * step for number in range(ceil(low / step), floor(high / step) + 1)]


def date_ticks(first: float, last: float, count: float) -> dict[float, str]:
    """Labels by day ordinal: years, months or days, whichever the span calls for."""
    first, last = max(first, 1), min(last, date.max.toordinal())
    days_apart = (last - first) / max(count, 1)
    if days_apart < 20:
        return {day: str(date.fromordinal(int(day))) for day in ticks(first, last, count * 0.8) if day % 1 == 0}
    step = next((months for months in (1, 2, 3, 6) if months * 30.4 >= days_apart), 0)
    step = step or 12 * max(int(round_step(days_apart / 365)), 1)
    start, end = (date.fromordinal(int(day)).year for day in (first, last))
    days = (date(month // 12, month % 12 + 1, 1) for month in range(start * 12, end * 12 + 12) if month % step == 0)
    return {d.toordinal(): f"{d:%b %Y}" if step < 12 else str(d.year) for d in days if first <= d.toordinal() <= last}
