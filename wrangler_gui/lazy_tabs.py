"""Tabs whose content is built when first opened, and filled only while open."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from wrangler_gui.widgets import column


@dataclass(frozen=True)
class Tab:
    title: str
    build: Callable[[], QWidget]
    fill: Callable[[Any], object]
    """Given what `build` made."""


class LazyTabs(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bar, self._stack = QTabBar(expanding=False), QStackedWidget()
        self._tabs: dict[str, Tab] = {}
        self._built: dict[str, QWidget] = {}
        self._filled: set[str] = set()
        self._current = ""
        self.bar.currentChanged.connect(self._open)
        self.setLayout(column(self.bar, self._stack, spacing=10))

    def offer(self, tabs: Mapping[str, Tab], *, stay: bool = True) -> None:
        """With `stay`, the open tab stays open if it is still among them."""
        self._tabs, self._filled = dict(tabs), set()
        self.bar.blockSignals(True)
        while self.bar.count():
            self.bar.removeTab(0)
        for tab in tabs.values():
            self.bar.addTab(tab.title)
        self.bar.setCurrentIndex(list(tabs).index(self._current) if stay and self._current in tabs else 0)
        self.bar.blockSignals(False)
        self._open(self.bar.currentIndex())

    def open(self, key: str) -> None:
        self.bar.setCurrentIndex(list(self._tabs).index(key))

    def current(self) -> QWidget:
        return self._built[self._current]

    def _open(self, number: int) -> None:
        key = self._current = list(self._tabs)[number]
        if key not in self._built:
            self._built[key] = self._tabs[key].build()
            self._stack.addWidget(self._built[key])
        self._stack.setCurrentWidget(self._built[key])
        if key not in self._filled:
            self._filled.add(key)
            self._tabs[key].fill(self._built[key])
