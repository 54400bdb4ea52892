"""A seismic section, and a file's own shapes on the map."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtGui import QImage

from wrangler_gui.charts import Chart
from wrangler_gui.maps.canvas import MapCanvas
from wrangler_gui.maps.page import overlays_of
from wrangler_gui.pending import Pending
from wrangler_gui.shell import Shell

if TYPE_CHECKING:
    from wrangler_core import MapShapes

_POLARITY = ((29, 247, 179), (63, 247, 38), (143, 244, 30), (255, 255, 255))
"""Red, green, blue and opacity at a trough, at zero and at a peak."""


class SectionView(Pending):
    def __init__(self, shell: Shell) -> None:
        chart = Chart(downwards=True)
        super().__init__(shell.jobs, "seismic", chart)
        self._shell, self.chart = shell, chart

    def show_file(self, inventory_id: str) -> None:
        self.read(partial(self._shell.workspace.browsing.section, inventory_id), self._show)

    def _show(self, section: Any) -> None:
        traces, samples = section.amplitudes.shape
        first, last = section.trace_numbers[[0, -1]]
        half_trace, interval = max((last - first) / max(traces - 1, 1), 1) / 2, section.sample_interval or 1
        top = section.first_sample - interval / 2
        corners = [(first - half_trace, top), (last + half_trace, top + samples * interval)]
        measure = "Time" if section.unit == "ms" else "Depth"
        down = f"{measure} ({section.unit})" if section.sample_interval else "Sample"
        self.chart.show_image(
            f"{section.label}, by their number in the file", down, corners, _image(section.amplitudes)
        )


def _image(amplitudes: Any) -> QImage:
    """Blue troughs and red peaks, clipped at the 98th percentile."""
    amplitudes = np.nan_to_num(amplitudes.T, posinf=0, neginf=0)
    sample = np.abs(amplitudes.ravel()[:: max(amplitudes.size // 20_011, 1)])
    clip = float(np.percentile(sample, 98) or sample.max()) or 1
    shades = np.column_stack([np.interp(range(255), (0, 127, 254), channel) for channel in _POLARITY]).astype(np.uint8)
    pixels = np.ascontiguousarray(shades[(np.clip(amplitudes, -clip, clip) / clip * 127 + 127.5).astype(np.uint8)])
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBX8888).copy()


class ShapesView(Pending):
    def __init__(self, shell: Shell) -> None:
        canvas = MapCanvas()
        super().__init__(shell.jobs, "map", canvas)
        self._shell, self.canvas = shell, canvas

    def show_file(self, inventory_id: str) -> None:
        self.read(partial(self._shell.workspace.browsing.map_shapes, inventory_id), self._show)

    def _show(self, found: "MapShapes") -> None:
        self.canvas.overlays = overlays_of(found)
        self.canvas.fit()
        if not found.shapes:
            self.say("It cannot be placed on a map", "It states no coordinates, or not their coordinate system.")
