"""The deep read of a log: each curve's statistics, and flags for what a petrophysicist would want to check."""

import numpy as np

from wrangler_core.readers.logs.curves import Column, set_range
from wrangler_core.readers.reading import Log

_STEP_TOLERANCE = 0.05
_SPIKE_SPREADS = 5
_FEWEST_TO_JUDGE = 20


def assess(log: Log, columns: list[Column]) -> None:
    with np.errstate(all="ignore"):
        for position, (curve, column) in enumerate(zip(log.curves, columns, strict=False)):
            values = column[~np.isnan(column)]
            curve.value_count = len(values)
            if not len(values):
                curve.quality_flags += ["all null"] if len(column) else []
                continue
            curve.min_value, curve.max_value = float(values.min()), float(values.max())
            curve.mean_value = float((values / len(values)).sum())
            if position:
                curve.quality_flags += _curve_flags(column, values)
            else:
                curve.quality_flags += _index_flags(values, log.step)
                set_range(log, curve.min_value, curve.max_value)


def _index_flags(index: Column, stated_step: float | None) -> list[str]:
    steps = np.diff(index)
    if not len(steps):
        return []
    usual = abs(float(np.median(steps)))
    found = {
        "out of order": not ((steps > 0).all() or (steps < 0).all()),
        "step contradicts header": stated_step and abs(usual - abs(stated_step)) > _STEP_TOLERANCE * abs(stated_step),
        "gaps": stated_step and usual and (abs(steps) > 1.5 * usual).any(),
    }
    return [flag for flag, applies in found.items() if applies]


def _curve_flags(column: Column, values: Column) -> list[str]:
    present = np.flatnonzero(~np.isnan(column))
    found = {
        "flat": len(values) > 1 and values.min() == values.max(),
        "gaps": present[-1] - present[0] >= len(present),
        "spikes": len(values) >= _FEWEST_TO_JUDGE and _has_spike(values),
    }
    return [flag for flag, applies in found.items() if applies]


def _has_spike(values: Column) -> bool:
    """One sample that leaps from both its neighbours by several times the curve's usual spread."""
    # Resistivity and permeability span decades, and are judged as they are plotted.
    if values.min() > 0 and np.percentile(values, 95) > 20 * np.percentile(values, 5):
        values = np.log(values)
    low, high = np.percentile(values, [5, 95])
    up, down = values[1:-1] - values[:-2], values[1:-1] - values[2:]
    return bool(
        high > low and ((up * down > 0) & (np.minimum(abs(up), abs(down)) > _SPIKE_SPREADS * (high - low))).any()
    )
