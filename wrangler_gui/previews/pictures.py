"""A seismic section, and a file's own shapes on the map."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QRectF

from wrangler_gui.charts import Chart
from wrangler_gui.maps.canvas import MapCanvas
from wrangler_gui.maps.page import overlays_of
from wrangler_gui.pending import Pending
from wrangler_gui.shell import Shell

if TYPE_CHECKING:
    from wrangler_core import MapShapes

_POLARITY = pyqtgraph.ColorMap(None, ["#1d3f8f", "#f7f7f4", "#b3261e"])


class SectionView(Pending):
    def __init__(self, shell: Shell) -> None:
        chart = Chart(downwards=True)
        super().__init__(shell.jobs, "seismic", chart)
        self._shell, self.chart = shell, chart
        chart.plot.showGrid(False, False)
        chart.plot.getViewBox().setDefaultPadding(0)

    def show_file(self, inventory_id: str) -> None:
        self.read(partial(self._shell.workspace.browsing.section, inventory_id), self._show)

    def _show(self, section: Any) -> None:
        amplitudes = np.nan_to_num(section.amplitudes, posinf=0, neginf=0)
        sample = np.abs(amplitudes.ravel()[:: max(amplitudes.size // 20_011, 1)])
        clip = float(np.percentile(sample, 98) or sample.max()) or 1
        image = pyqtgraph.ImageItem(amplitudes, levels=(-clip, clip), lut=_POLARITY.getLookupTable(nPts=255))
        first, last = (float(section.trace_numbers[end]) for end in (0, -1))
        depth = amplitudes.shape[1] * (section.sample_interval or 1)
        image.setRect(QRectF(first - 0.5, section.first_sample, last - first + 1, depth))
        self.chart.begin(
            f"{section.label}, by their number in the file", "Time (ms)" if section.sample_interval else "Sample"
        )
        self.chart.plot.addItem(image)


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
