"""A dropdown that narrows as you type."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QCompleter, QWidget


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

    def _finish_typing(self) -> None:
        # Qt itself announces text that names a choice in full.
        if self.findText(self.currentText(), Qt.MatchFlag.MatchFixedString) < 0:
            self._announce()

    def _announce(self) -> None:
        if choice := self.choice():
            self.chosen.emit(choice.value)
