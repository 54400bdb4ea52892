"""A dropdown that narrows as you type."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QCompleter, QWidget

_STEPPING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


@dataclass(frozen=True)
class Choice:
    value: str | None
    text: str


def choices_of(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, name) for name in names]


class ChoiceBox(QComboBox):
    """`chosen` carries the value, and only for a person's choice. With `free`, other text is a value too."""

    chosen = Signal(object)

    def __init__(self, name: str, choices: Iterable[Choice] = (), free: bool = False, parent: QWidget | None = None):
        super().__init__(parent)
        self._free = free
        self.setAccessibleName(name)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(14)
        self.setMaxVisibleItems(18)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if completer := self.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setMaxVisibleItems(self.maxVisibleItems())
            if popup := completer.popup():
                popup.installEventFilter(_EnterFilter(self))
        if edit := self.lineEdit():
            edit.returnPressed.connect(self._finish_typing)
        self.activated.connect(self._announce)
        self.set_choices(choices)

    def set_choices(self, choices: Iterable[Choice], value: str | None = None) -> None:
        self.clear()
        for choice in choices:
            self.addItem(choice.text, choice.value)
        self.set_value(value)

    def set_value(self, value: str | None) -> None:
        at = next((at for at in range(self.count()) if self.itemData(at) == value), -1)
        self.setCurrentIndex(at)
        self.setEditText(self.itemText(at) if at >= 0 else value or "")
        if edit := self.lineEdit():
            edit.setCursorPosition(0)

    def set_placeholder(self, text: str) -> None:
        if edit := self.lineEdit():
            edit.setPlaceholderText(text)

    def choice(self) -> Choice | None:
        """What the text names: a choice exactly, else free text, else the only choice that contains it."""
        typed = self.currentText().strip()
        if not typed:
            return None
        choices = [Choice(self.itemData(at), self.itemText(at)) for at in range(self.count())]
        folded = typed.casefold()
        if exact := [each for each in choices if folded in (each.text.casefold(), (each.value or "").casefold())]:
            return exact[0]
        if self._free:
            return Choice(typed, typed)
        containing = [each for each in choices if folded in each.text.casefold()]
        return containing[0] if len(containing) == 1 else None

    def value(self) -> str | None:
        return choice.value if (choice := self.choice()) else None

    def open_list(self) -> None:
        if completer := self.completer():
            completer.setCompletionPrefix("")
            completer.complete()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An arrow opens the list. Qt would step to the next choice, and so decide something unseen."""
        completer = self.completer()
        listing = completer and (popup := completer.popup()) and popup.isVisible()
        if event.key() not in _STEPPING_KEYS:
            super().keyPressEvent(event)
        elif not listing:
            self.open_list()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _finish_typing(self) -> None:
        # Qt itself announces text that names a choice in full.
        if self.findText(self.currentText(), Qt.MatchFlag.MatchFixedString) < 0:
            self._announce()

    def _announce(self) -> None:
        if choice := self.choice():
            self.chosen.emit(choice.value)


class _EnterFilter(QObject):
    """Enter takes what the typed text names, though the list is open with nothing highlighted."""

    def eventFilter(self, popup: QObject, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS):
            return False
        box = self.parent()
        if not (isinstance(popup, QAbstractItemView) and isinstance(box, ChoiceBox)) or popup.currentIndex().isValid():
            return False
        if choice := box.choice():
            popup.hide()
            box.set_value(choice.value)
            box.activated.emit(box.currentIndex())
        return True
