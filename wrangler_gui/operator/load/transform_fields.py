"""The inputs that a transform's form is made of. Each takes the file's columns and its present value."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from wrangler_core import UsageError
from wrangler_gui.operator.parts.choices import ChoiceBox, choices_of
from wrangler_gui.operator.parts.dialogs import form
from wrangler_gui.operator.parts.paths import SPREADSHEETS, PathField
from wrangler_gui.tables import style_table
from wrangler_gui.widgets import column, panel


class Field:
    """`value` is None when the input was left blank, so that the transform's default applies."""

    widget: QWidget

    def __init__(self, columns: Sequence[str], value: Any) -> None:
        raise NotImplementedError

    def value(self) -> Any:
        raise NotImplementedError


class Text(Field):
    def __init__(self, columns: Sequence[str], value: str | None) -> None:
        self.widget = self._edit = QLineEdit(value or "")

    def value(self) -> Any:
        return self._edit.text() or None


class Widths(Text):
    def __init__(self, columns: Sequence[str], value: Sequence[int] | None) -> None:
        super().__init__(columns, " ".join(map(str, value or ())))
        self._edit.setPlaceholderText("Such as 2 3 5")

    def value(self) -> list[int] | None:
        widths = self._edit.text().replace(",", " ").split()
        if not all(width.isdecimal() for width in widths):
            raise UsageError("The widths must be whole numbers, such as 2 3 5.")
        return [int(width) for width in widths] or None


class Lines(Field):
    def __init__(self, columns: Sequence[str], value: Sequence[str] | None) -> None:
        self.widget = self._edit = QPlainTextEdit("\n".join(value or ()), tabChangesFocus=True)
        self._edit.setPlaceholderText("One on each line")
        self._edit.setMaximumHeight(110)

    def value(self) -> Any:
        return [line.strip() for line in self._edit.toPlainText().strip().splitlines()] or None


class Switch(Field):
    def __init__(self, columns: Sequence[str], value: bool | None) -> None:
        self.widget = self._box = QCheckBox()
        self._box.setChecked(value is not False)

    def value(self) -> bool:
        return self._box.isChecked()


class File(Field):
    def __init__(self, columns: Sequence[str], value: str | None) -> None:
        self.widget = self._path = PathField("The second file", kinds=SPREADSHEETS)
        self._path.set_path(value)

    def value(self) -> str | None:
        return self._path.path() or None


class OneColumn(Field):
    def __init__(self, columns: Sequence[str], value: str | None) -> None:
        self.widget = self._box = ChoiceBox("Column", choices_of(columns))
        self._box.set_value(value)

    def value(self) -> str | None:
        return self._box.value()


class Columns(Field):
    """Ticked, and dragged into order."""

    def __init__(self, columns: Sequence[str], value: Sequence[str] | None) -> None:
        self.widget = self._list = QListWidget()
        self._list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self._list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self._list.setMaximumHeight(160)
        for name in dict.fromkeys([*(value or ()), *columns]):
            QListWidgetItem(name, self._list).setCheckState(
                Qt.CheckState.Checked if name in (value or ()) else Qt.CheckState.Unchecked
            )
        self._list.itemChanged.connect(self._tick_selected)

    def value(self) -> list[str] | None:
        items = map(self._list.item, range(self._list.count()))
        return [item.text() for item in items if item.checkState() == Qt.CheckState.Checked] or None

    def _tick_selected(self, changed: QListWidgetItem) -> None:
        self._list.blockSignals(True)
        for item in self._list.selectedItems() if changed.isSelected() else ():
            item.setCheckState(changed.checkState())
        self._list.blockSignals(False)


class _Sheet(QTableWidget):
    """Text cells with room to add a row."""

    def __init__(self, titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        super().__init__(len(rows) + 1, len(titles))
        style_table(self)
        self.setShowGrid(True)
        self.setSelectionBehavior(self.SelectionBehavior.SelectItems)
        self.setHorizontalHeaderLabels(titles)
        self.horizontalHeader().setDefaultSectionSize(150)
        for at, cells in enumerate(rows):
            for place, text in enumerate(cells):
                self.setItem(at, place, QTableWidgetItem(text))
        self.cellChanged.connect(self._keep_a_blank_row)

    def texts(self) -> list[list[str]]:
        places = range(self.columnCount())
        rows = ([self.model().index(at, place).data() or "" for place in places] for at in range(self.rowCount()))
        return [cells for cells in rows if any(cells)]

    def _keep_a_blank_row(self, at: int) -> None:
        self.setRowCount(max(self.rowCount(), at + 2))


class Replacements(Field):
    def __init__(self, columns: Sequence[str], value: dict[str, str] | None) -> None:
        self.widget = self._sheet = _Sheet(("In the file", "Becomes"), list((value or {}).items()))

    def value(self) -> dict[str, str] | None:
        return {cells[0]: cells[1] for cells in self._sheet.texts()} or None


class Groups(Field):
    """An unpivot's groups: made from ticked columns when new, and otherwise edited one a row."""

    def __init__(self, columns: Sequence[str], value: Sequence[dict[str, dict[str, str]]] | None) -> None:
        self._parts = list(
            dict.fromkeys((part, name) for group in value or () for part in _PARTS for name in group[part])
        )
        if value:
            titles = [f"{name} {_PARTS[part]}" for part, name in self._parts]
            rows = [[group[part].get(name, "") for part, name in self._parts] for group in value]
            self.widget = self._sheet = _Sheet(titles, rows)
            self._sheet.setMinimumSize(660, 340)
        else:
            self._across, self._names, self._values = Columns(columns, None), QLineEdit("Name"), QLineEdit("Value")
            naming = form(("Headers go into", self._names), ("Cells go into", self._values))
            self.widget = panel(column(self._across.widget, naming))

    def value(self) -> list[dict[str, dict[str, str]]] | None:
        if not self._parts:
            names, values = self._names.text().strip(), self._values.text().strip()
            return [{"labels": {names: each}, "columns": {values: each}} for each in self._across.value() or ()] or None
        rows = [dict(zip(self._parts, cells, strict=True)) for cells in self._sheet.texts()]
        return [
            {part: {name: text for (of, name), text in cells.items() if of == part and text} for part in _PARTS}
            for cells in rows
        ]


_PARTS = {"labels": "is", "columns": "comes from"}
