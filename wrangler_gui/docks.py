"""The dockable panels, and the layout that is remembered between starts."""

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

_SIZE = QSize(1440, 900)


class Docks:
    def __init__(self, window: QMainWindow, settings: QSettings) -> None:
        self._window, self._settings = window, settings
        self._defaults: dict[QDockWidget, tuple[Qt.DockWidgetArea, bool]] = {}
        self._browsing: list[QDockWidget] = []
        self._parked: list[QDockWidget] | None = None

    def add(
        self, name: str, title: str, widget: QWidget, area: Qt.DockWidgetArea, visible: bool, browsing: bool
    ) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(name)
        dock.setWidget(widget)
        self._window.addDockWidget(area, dock)
        dock.setVisible(visible)
        self._defaults[dock] = (area, visible)
        if browsing:
            self._browsing.append(dock)
        return dock

    def park(self, parked: bool) -> None:
        """The operator's pages need the whole width, so the browsing docks step aside and later come back."""
        if parked and self._parked is None:
            self._parked = [dock for dock in self._browsing if not dock.isHidden()]
            for dock in self._parked:
                dock.hide()
        elif not parked and self._parked is not None:
            for dock in self._parked:
                dock.show()
            self._parked = None

    def focus_next(self) -> None:
        panels = [each for each in (self._window.centralWidget(), *self._defaults) if each and each.isVisible()]
        focused = self._window.focusWidget()
        current = next((n for n, panel in enumerate(panels) if focused and panel.isAncestorOf(focused)), 0)
        panel = panels[(current + 1) % len(panels)]
        takers = (w for w in panel.findChildren(QWidget) if w.isVisible() and w.focusPolicy() & Qt.FocusPolicy.TabFocus)
        last = panel.focusWidget()
        if target := last if last and last.isVisible() else next(takers, None):
            target.activateWindow()
            target.setFocus(Qt.FocusReason.TabFocusReason)

    def restore(self) -> None:
        self._window.resize(self._window.screen().availableSize().boundedTo(_SIZE))
        geometry, state = (self._settings.value(f"window/{key}") for key in ("geometry", "state"))
        if isinstance(geometry, QByteArray) and isinstance(state, QByteArray):
            self._window.restoreGeometry(geometry)
            self._window.restoreState(state)

    def save(self) -> None:
        self.park(False)
        self._settings.setValue("window/geometry", self._window.saveGeometry())
        self._settings.setValue("window/state", self._window.saveState())

    def reset(self) -> None:
        was_parked = self._parked is not None
        self.park(False)
        for dock, (area, visible) in self._defaults.items():
            dock.setFloating(False)
            self._window.addDockWidget(area, dock)
            dock.setVisible(visible)
            self._window.resizeDocks([dock], [dock.sizeHint().width()], Qt.Orientation.Horizontal)
        self.park(was_parked)
