"""The log plot: one or more logs beside a depth axis that pans and zooms."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QToolButton, QToolTip, QWidget

from wrangler_gui import theme
from wrangler_gui.logs import painting
from wrangler_gui.logs.layout import LogColumn
from wrangler_gui.logs.painting import HEADER_LINE, DepthAxis
from wrangler_gui.widgets import tool_button

if TYPE_CHECKING:
    from wrangler_core import TopMark

_AXIS_WIDTH, _GAP, _EDGE = 60, 44, 10
_NARROWEST_TRACK, _WIDEST_TRACK = 88, 380
_ZOOM_STEP = 1.4
_PANS = {Qt.Key.Key_Up: -0.1, Qt.Key.Key_Down: 0.1, Qt.Key.Key_PageUp: -0.9, Qt.Key.Key_PageDown: 0.9}


class LogPlot(QWidget):
    top_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[LogColumn] = ()
        self._title, self._whole, self.depths = "", (0.0, 1.0), (0.0, 1.0)
        self._pressed = self._dragged = QPointF()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAccessibleName("Log tracks")

    def zoom_buttons(self) -> list[QToolButton]:
        return [
            tool_button("zoom-out", "Zoom out (-)", self.zoom_out),
            tool_button("zoom-in", "Zoom in (+)", self.zoom_in),
            tool_button("fit", "Show every depth (0)", self.fit),
        ]

    def show_columns(self, columns: Sequence[LogColumn], axis_title: str) -> None:
        self.columns, self._title = columns, axis_title
        ends = [float(each.samples.index[end] - each.shift) for each in columns for end in (0, -1)] or [0]
        whole = (min(ends), max(ends) if max(ends) > min(ends) else min(ends) + 1)
        if whole != self._whole:
            self._whole = self.depths = whole
        tracks = sum(max(len(each.tracks), 1) for each in columns)
        self.setMinimumWidth(_AXIS_WIDTH + tracks * _NARROWEST_TRACK + _GAP * (len(columns) - 1) + _EDGE)
        self.update()

    def fit(self) -> None:
        self._look_at(*self._whole)

    def zoom_in(self) -> None:
        self._zoom(1 / _ZOOM_STEP, sum(self.depths) / 2)

    def zoom_out(self) -> None:
        self._zoom(_ZOOM_STEP, sum(self.depths) / 2)

    def axis(self) -> DepthAxis:
        lines = max((len(track) for each in self.columns for track in each.tracks), default=1)
        top = 8 + HEADER_LINE * lines + 18 * any(each.title for each in self.columns)
        return DepthAxis(*self.depths, top, max(self.height() - _EDGE, top + 1))

    def areas(self) -> list[QRectF]:
        axis, counts = self.axis(), [max(len(each.tracks), 1) for each in self.columns]
        room = self.width() - _AXIS_WIDTH - _EDGE - _GAP * (len(counts) - 1)
        track, left, areas = min(room // max(sum(counts), 1), _WIDEST_TRACK), _AXIS_WIDTH, []
        for count in counts:
            areas.append(QRectF(left, axis.top, count * track, axis.bottom - axis.top))
            left += count * track + _GAP
        return areas

    def paintEvent(self, event: QPaintEvent) -> None:
        axis, placed = self.axis(), list(zip(self.columns, self.areas(), strict=True))
        with QPainter(self) as painter:
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() - 1)
            painter.setFont(font)
            painter.fillRect(self.rect(), theme.color("surface"))
            painting.draw_depths(painter, axis, _AXIS_WIDTH, self._title)
            for column, area in placed:
                if area.right() >= event.rect().left() and area.left() <= event.rect().right():
                    painting.draw_column(painter, axis, column, area)
                    painting.draw_tops(painter, axis, column, area)
            for (left, before), (right, after) in pairwise(placed):
                painting.draw_ties(painter, axis, left, right, QRectF(before.topRight(), after.bottomLeft()))
            painter.setPen(theme.color("faint" if self.hasFocus() else "border"))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._dragged = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            axis = self.axis()
            self._pan(axis.depth(self._dragged.y()) - axis.depth(event.position().y()))
            self._dragged = event.position()
        else:
            on_top = self._top_at(event.position())
            self.setCursor(Qt.CursorShape.PointingHandCursor if on_top else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (event.position() - self._pressed).manhattanLength() < 4 and (top := self._top_at(event.position())):
            self.top_clicked.emit(top)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.setAccepted(bool(event.angleDelta().y()))
        self._zoom(_ZOOM_STEP ** (-event.angleDelta().y() / 120), self.axis().depth(event.position().y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if screens := _PANS.get(Qt.Key(event.key())):
            self._pan(screens * (self.depths[1] - self.depths[0]))
        elif command := {"+": self.zoom_in, "=": self.zoom_in, "-": self.zoom_out, "0": self.fit}.get(event.text()):
            command()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        QToolTip.showText(event.globalPos(), self.readout(QPointF(event.pos())), self)
        return True

    def readout(self, pixel: QPointF) -> str:
        """The top, or else the samples, under a pixel."""
        if not (column := self._column_at(pixel)):
            return ""
        index, unit = column.samples.index, column.samples.unit or ""
        if top := self._top_at(pixel):
            return f"{top.name} at {top.depth:,.6g} {unit}\nClick to see its source"
        at = min(int(index.searchsorted(self.axis().depth(pixel.y()) + column.shift)), len(index) - 1)
        curves = (curve for track in column.tracks for curve in track)
        lines = (f"{c.mnemonic}: {c.values[at]:.5g} {c.unit or ''}" for c in curves if c.values[at] == c.values[at])
        return "\n".join([f"{index[at]:,.7g} {unit}", *lines])

    def _column_at(self, pixel: QPointF) -> LogColumn | None:
        return next((each for each, area in zip(self.columns, self.areas(), strict=True) if area.contains(pixel)), None)

    def _top_at(self, pixel: QPointF) -> "TopMark | None":
        if not (column := self._column_at(pixel)):
            return None
        axis = self.axis()
        below = [(pixel.y() - axis.y(top.depth - column.shift), top) for top in column.tops]
        near = [(abs(distance), top) for distance, top in below if -4 <= distance <= 14]
        return min(near, key=lambda pair: pair[0])[1] if near else None

    def _zoom(self, factor: float, about: float) -> None:
        first, last = (about + (end - about) * factor for end in self.depths)
        if last - first > (self._whole[1] - self._whole[0]) / 5000:
            self._look_at(first, last)

    def _pan(self, distance: float) -> None:
        self._look_at(self.depths[0] + distance, self.depths[1] + distance)

    def _look_at(self, first: float, last: float) -> None:
        span = min(last - first, self._whole[1] - self._whole[0])
        first = max(self._whole[0], min(first, self._whole[1] - span))
        self.depths = (first, first + span)
        self.update()
