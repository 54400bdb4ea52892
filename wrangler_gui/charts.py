"""A pyqtgraph plot that follows the theme, and shows its words as plain text."""

from html import escape
from typing import Any

import pyqtgraph
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from wrangler_gui import theme
from wrangler_gui.widgets import column


class Chart(QWidget):
    def __init__(self, *, dated: bool = False, downwards: bool = False) -> None:
        super().__init__()
        axes = {"bottom": pyqtgraph.DateAxisItem(utcOffset=0)} if dated else {}
        self._view = pyqtgraph.PlotWidget(axisItems=axes, enableMenu=False)
        self.plot: Any = self._view.getPlotItem()
        self.plot.showGrid(True, True, 0.15)
        self.plot.invertY(downwards)
        self.plot.layout.setContentsMargins(6, 10, 14, 6)
        self._titles = ("", "")
        self.setMinimumSize(140, 120)
        self.setLayout(column(self._view))
        self._restyle()

    def begin(self, across: str, up: str) -> None:
        self.plot.clear()
        self.plot.enableAutoRange()
        self._titles = (across, up)
        self._restyle()

    def add_line(self, xs: Any, ys: Any, color: int) -> None:
        pen = pyqtgraph.mkPen(theme.series_color(color), width=2 if len(xs) < 500 else 1)
        dots = {"symbol": "o", "symbolSize": 5, "symbolPen": None, "symbolBrush": pen.color()} if len(xs) < 40 else {}
        self.plot.plot(xs, ys, pen=pen, antialias=True, connect="finite", **dots)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._restyle()

    def _restyle(self) -> None:
        self._view.setBackground(theme.color("surface"))
        for side, title in zip(("bottom", "left"), self._titles, strict=True):
            axis = self.plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setLabel(escape(title))  # pyqtgraph takes every label for HTML
            axis.setPen(theme.color("faint"))
            axis.setTextPen(theme.color("muted"))
