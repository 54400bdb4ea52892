"""Round numbers for the axes that are drawn by hand."""

from math import ceil, floor, log10


def round_step(rough: float) -> float:
    """The least of 1, 2 and 5 times a power of ten that is not below `rough`."""
    power = 10.0 ** floor(log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)


def ticks(low: float, high: float, count: float) -> list[float]:
    step = round_step((high - low) / max(count, 1))
    return [number * step for number in range(ceil(low / step), floor(high / step) + 1)]
