"""Painting log tracks against a depth axis."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wrangler_gui import theme
from wrangler_gui.logs.layout import LogColumn
from wrangler_gui.scales import ticks

if TYPE_CHECKING:
    from wrangler_core import LogCurve, TopMark

HEADER_LINE = 30
_Align = Qt.AlignmentFlag
_FAMILY_COLORS = (2, 4, 6, 3, 0, 1, 3, 0, 4)


@dataclass(frozen=True)
class DepthAxis:
    first: float
    last: float
    top: float
    bottom: float
    """The depths `first` and `last` are at these pixels."""

    def y(self, depth: Any) -> Any:
        return self.top + (depth - self.first) * (self.bottom - self.top) / (self.last - self.first)

    def depth(self, y: float) -> float:
        return self.first + (y - self.top) * (self.last - self.first) / (self.bottom - self.top)

    @property
    def ticks(self) -> list[float]:
        return ticks(self.first, self.last, (self.bottom - self.top) / 45)


def draw_depths(painter: QPainter, axis: DepthAxis, right: float, title: str) -> None:
    painter.setPen(theme.color("muted"))
    painter.drawText(QRectF(0, 0, right - 6, axis.top - 10), _Align.AlignRight | _Align.AlignBottom, title)
    for depth in axis.ticks:
        box = QRectF(0, axis.y(depth) - 9, right - 6, 18)
        painter.drawText(
            box, _Align.AlignRight | _Align.AlignVCenter, f"{depth:,.7g}" if abs(depth) < 1e6 else f"{depth:.0f}"
        )


def draw_column(painter: QPainter, axis: DepthAxis, column: LogColumn, area: QRectF) -> None:
    if column.title:
        painter.setPen(theme.color("text"))
        title = painter.fontMetrics().elidedText(column.title, Qt.TextElideMode.ElideMiddle, int(area.width()))
        painter.drawText(QRectF(area.left(), 2, area.width(), 20), _Align.AlignCenter, title)
    ys = axis.y(column.samples.index - column.shift)
    width = area.width() / max(len(column.tracks), 1)
    for number, curves in enumerate(column.tracks):
        track = QRectF(area.left() + number * width, area.top(), width, area.height())
        _draw_grid(painter, axis, track, curves[0])
        for place, curve in enumerate(curves):
            color = theme.series_color(number if curve.rank is None else _FAMILY_COLORS[curve.rank % 9])
            _draw_heading(painter, curve, color, track, axis.top - HEADER_LINE * (len(curves) - place))
            _draw_curve(painter, curve, color, track, ys)
    painter.setPen(theme.color("edge"))
    painter.drawRect(area)


def _draw_grid(painter: QPainter, axis: DepthAxis, track: QRectF, curve: "LogCurve") -> None:
    parts = min(round(np.log10(curve.high / curve.low)), 10) if curve.logarithmic else 4
    xs = np.linspace(track.left(), track.right(), parts + 1)[1:-1]
    painter.setPen(theme.color("border"))
    painter.drawLines([QLineF(x, track.top(), x, track.bottom()) for x in xs])
    painter.drawLines([QLineF(track.left(), y, track.right(), y) for y in map(axis.y, axis.ticks)])
    painter.setPen(theme.color("faint"))
    painter.drawLine(QLineF(track.topLeft(), track.bottomLeft()))


def _draw_heading(painter: QPainter, curve: "LogCurve", color: QColor, track: QRectF, top: float) -> None:
    box = QRectF(track.left() + 4, top, track.width() - 8, HEADER_LINE - 2)
    left, right = (f"{end:.5g}" for end in ((curve.high, curve.low) if curve.reversed else (curve.low, curve.high)))
    name = f"{curve.mnemonic} ({curve.unit})" if curve.unit else curve.mnemonic
    metrics = painter.fontMetrics()
    painter.setPen(color)
    painter.drawText(box, _Align.AlignHCenter, metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(box.width())))
    inset = (metrics.horizontalAdvance(left) + 4, metrics.horizontalAdvance(right) + 4)
    if sum(inset) < box.width():
        painter.drawLine(QLineF(box.left() + inset[0], box.bottom() - 7, box.right() - inset[1], box.bottom() - 7))
        painter.setPen(theme.color("muted"))
        painter.drawText(box, _Align.AlignLeft | _Align.AlignBottom, left)
        painter.drawText(box, _Align.AlignRight | _Align.AlignBottom, right)


def _draw_curve(painter: QPainter, curve: "LogCurve", color: QColor, track: QRectF, ys: Any) -> None:
    start, stop = np.searchsorted(ys, (track.top(), track.bottom()))
    seen = slice(max(start - 1, 0), stop + 1)
    ys, values = thinned(ys[seen], curve.values[seen], track.height())
    low, high = curve.low, curve.high
    if curve.logarithmic:
        values, low, high = (np.log10(np.maximum(each, 1e-30)) for each in (values, low, high))
    across = np.clip((values - low) / (high - low), 0, 1)
    xs = track.left() + 1 + (1 - across if curve.reversed else across) * (track.width() - 2)
    known = np.flatnonzero(np.isfinite(xs))
    painter.save()
    painter.setClipRect(track, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(color, 1))
    for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1):
        if len(run) == 1:  # core plugs and the like lie alone between nulls
            painter.drawEllipse(QPointF(xs[run[0]], ys[run[0]]), 1.5, 1.5)
        elif len(run):
            painter.drawPolyline(list(map(QPointF, xs[run].tolist(), ys[run].tolist())))
    painter.restore()


def thinned(ys: Any, values: Any, height: float) -> tuple[Any, Any]:
    """The least and the greatest value in each row of pixels, so that no thin bed is lost."""
    if len(ys) <= 2 * height:
        return ys, values
    starts = np.flatnonzero(np.diff(ys.astype(int), prepend=-(1 << 40)))
    extremes = np.column_stack([np.fmin.reduceat(values, starts), np.fmax.reduceat(values, starts)])
    return np.repeat(ys[starts], 2), extremes.ravel()


def draw_tops(painter: QPainter, axis: DepthAxis, column: LogColumn, area: QRectF) -> None:
    """A name that would cover the one above is left out until the user zooms in."""
    metrics, free_from = painter.fontMetrics(), area.top() - 20
    for top in column.tops:
        y = axis.y(top.depth - column.shift)
        if not area.top() <= y <= area.bottom():
            continue
        painter.setPen(_top_pen(top))
        painter.drawLine(QLineF(area.left(), y, area.right(), y))
        name = metrics.elidedText(top.name, Qt.TextElideMode.ElideRight, int(area.width()) - 14)
        width = metrics.horizontalAdvance(name) + 10
        box = QRectF(area.right() - width - 1, y + 1, width, metrics.height() + 1)
        if box.top() >= free_from:
            free_from = box.bottom()
            painter.fillRect(box, theme.color("warning_soft"))
            painter.setPen(theme.color("text"))
            painter.drawText(box, _Align.AlignCenter, name)


def draw_ties(painter: QPainter, axis: DepthAxis, left: LogColumn, right: LogColumn, gap: QRectF) -> None:
    """Join the tops that two neighbours share."""
    others = {top.name.casefold(): top for top in reversed(right.tops)}
    painter.save()
    painter.setClipRect(gap, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for top in left.tops:
        if other := others.pop(top.name.casefold(), None):
            painter.setPen(_top_pen(top))
            ends = axis.y(top.depth - left.shift), axis.y(other.depth - right.shift)
            painter.drawLine(QLineF(gap.left(), ends[0], gap.right(), ends[1]))
    painter.restore()


def _top_pen(top: "TopMark") -> QPen:
    return QPen(theme.color("warning"), 1, Qt.PenStyle.DashLine if top.unit_assumed else Qt.PenStyle.SolidLine)
