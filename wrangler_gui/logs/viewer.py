"""One log at a time, with a choice of curves, and with its well's tops when it has any."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from wrangler_gui.logs.layout import LogColumn, tracks_of, usual_curves
from wrangler_gui.logs.plot import LogPlot
from wrangler_gui.pending import Pending
from wrangler_gui.shell import Shell
from wrangler_gui.widgets import button, column, counted, label, panel, row, scrolled

if TYPE_CHECKING:
    from wrangler_core import LogEntry, LogSamples, TopMark, WellRecord

ASSUMED_UNIT = "Dashed tops: they or the log state no depth unit, so they are drawn as if both had the same one."
_MOST_CURVES_OFFERED = 300


def show_top_source(shell: Shell, top: "TopMark") -> None:
    shell.show_cell("dv_well_formation_top", top.row, "top_depth", f"Top of {top.name}")


class LogViewer(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._logs: list[LogEntry] = []
        self._well: WellRecord | None = None
        self._samples: LogSamples | None = None
        self._tops: list[TopMark] = []
        self.plot, self._choice, self.curves = LogPlot(), QComboBox(), QMenu(self)
        self._choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._choice.setAccessibleName("Log")
        self._choice.activated.connect(self._read)
        self.curves.triggered.connect(self._draw)
        self.plot.top_clicked.connect(partial(show_top_source, shell))
        chooser, self._note = button("Curves  "), label(role="muted", wrap=True)
        chooser.setMenu(self.curves)
        bar = row(self._choice, chooser, row(*self.plot.zoom_buttons(), spacing=2))
        bar.setStretch(0, 1)
        self._bar = panel(bar)
        drawn = column(scrolled(self.plot), self._note)
        drawn.setStretch(0, 1)
        self.pending = Pending(shell.jobs, "log", panel(drawn))
        self.setLayout(column(self._bar, self.pending))

    def show_logs(self, logs: "list[LogEntry]", well: "WellRecord | None" = None) -> None:
        is_same, self._logs, self._well = logs == self._logs, logs, well
        self._bar.setVisible(bool(logs))
        if not is_same:
            self._choice.clear()
            for log in logs:
                name = f"{log.file_name}, {log.name}" if log.name else log.file_name
                self._choice.addItem(f"{name} ({counted(len(log.curves), 'curve')})")
        if logs:
            self._read()
        else:
            self.pending.say("No logs", "No LAS, DLIS or LIS file with samples is catalogued for this well.")

    def _read(self) -> None:
        browsing, log = self._shell.workspace.browsing, self._logs[self._choice.currentIndex()]
        self.pending.read(partial(browsing.log_samples, log), partial(self._show, log))

    def _show(self, log: "LogEntry", samples: "LogSamples") -> None:
        if not samples.curves:
            self.pending.say("Nothing to draw", "Every curve of this log is empty or holds text.")
            return
        browsing, self._samples, usual = self._shell.workspace.browsing, samples, usual_curves(samples)
        self._tops = browsing.top_marks(self._well, samples.unit) if self._well and log.in_depth else []
        self._note.setText(ASSUMED_UNIT)
        self._note.setVisible(any(top.unit_assumed for top in self._tops))
        self.curves.clear()
        for curve in [*usual, *(each for each in samples.curves if each not in usual)][:_MOST_CURVES_OFFERED]:
            text = f"{curve.mnemonic}\t{curve.family or ''}".replace("&", "&&")
            action = QAction(text, self.curves, checkable=True, checked=curve in usual)
            action.setData(samples.curves.index(curve))
            self.curves.addAction(action)
        self._draw()

    def _draw(self) -> None:
        if samples := self._samples:
            tracks = tracks_of(samples.curves[each.data()] for each in self.curves.actions() if each.isChecked())
            title = "\n".join(filter(None, (samples.index_name[:7], samples.unit)))
            self.plot.show_columns([LogColumn(samples, tracks, self._tops)], title)
