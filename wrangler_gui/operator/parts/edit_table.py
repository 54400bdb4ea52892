"""A native table whose cells are ticked, typed in or chosen from a list.

It keeps no state of its own: an edit goes to the column's `edit`, and the cells show what their functions then say.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QPersistentModelIndex, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPen, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from wrangler_gui import widgets
from wrangler_gui.operator.parts.choices import ENTER_KEYS, Choice, ChoiceBox
from wrangler_gui.tables import cell_text, style_table
from wrangler_gui.theme import color

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_ROWS_AT_ONCE = 60
_TICKS = (Qt.CheckState.Unchecked, Qt.CheckState.Checked)


@dataclass(frozen=True)
class EditColumn:
    title: str
    width: int
    value: Callable[[Any], object] | None = None
    tone: Callable[[Any], str] | None = None
    ticked: Callable[[Any], bool | None] | None = None
    """None for a row that has no box."""
    choices: Callable[[Any], Sequence[Choice]] | None = None
    """A row with no choices takes any text."""
    edit: Callable[[Any, Any], None] | None = None


class EditModel(QStandardItemModel):
    """Cells are made as they are scrolled to, and rewritten in place so that the selection and the scroll stay."""

    def __init__(self, columns: Sequence[EditColumn], parent: QWidget) -> None:
        super().__init__(0, len(columns), parent)
        self.columns = columns
        self.rows: Sequence[Any] = ()
        self.setHorizontalHeaderLabels([column.title for column in columns])

    def set_rows(self, rows: Sequence[Any]) -> None:
        self.rows = rows
        self.setRowCount(min(len(rows), self.rowCount()))
        for at, row in enumerate(rows[: self.rowCount()]):
            for place, column in enumerate(self.columns):
                _fill(self.item(at, place), column, row)
        if self.rowCount() < _ROWS_AT_ONCE:
            self.fetchMore()

    def canFetchMore(self, parent: Index = _TOP) -> bool:
        return not parent.isValid() and self.rowCount() < len(self.rows)

    def fetchMore(self, parent: Index = _TOP) -> None:
        for row in self.rows[self.rowCount() : self.rowCount() + _ROWS_AT_ONCE] if not parent.isValid() else ():
            self.appendRow([_fill(QStandardItem(), column, row) for column in self.columns])

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if not index.isValid() or not (edit := self.columns[index.column()].edit):
            return False
        ticking = role == Qt.ItemDataRole.CheckStateRole
        edit(self.rows[index.row()], Qt.CheckState(value) == Qt.CheckState.Checked if ticking else value)
        self.set_rows(self.rows)
        return True


def _fill(cell: QStandardItem, column: EditColumn, row: object) -> QStandardItem:
    value = column.value(row) if column.value else None
    ticked = column.ticked(row) if column.ticked else None
    tone = column.tone(row) if column.tone else ""
    shown = repr((value, ticked, color(tone).name() if tone else ""))
    if cell.data() != shown:
        cell.setData(shown)
        cell.setText(cell_text(value))
        cell.setToolTip(cell.text())
        cell.setEditable(bool(column.edit and not column.ticked))
        cell.setCheckable(ticked is not None)
        cell.setData(None if ticked is None else _TICKS[ticked].value, Qt.ItemDataRole.CheckStateRole)
        cell.setData(color(tone) if tone else None, Qt.ItemDataRole.ForegroundRole)
        if isinstance(value, int):
            cell.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return cell


class _ChoiceDelegate(QStyledItemDelegate):
    def __init__(self, model: EditModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._model.columns[index.column()]
        if not (choices := column.choices and column.choices(self._model.rows[index.row()])):
            return super().createEditor(parent, option, index)
        box = ChoiceBox(column.title, choices, parent=parent)
        box.activated.connect(self._finish)
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if not isinstance(editor, ChoiceBox):
            super().setEditorData(editor, index)
        elif edit := editor.lineEdit():
            editor.setCurrentIndex(editor.findText(index.data()))
            edit.setText(index.data())
            edit.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if not isinstance(editor, ChoiceBox):
            super().setModelData(editor, model, index)
        elif (choice := editor.choice()) and choice.text != index.data():
            model.setData(index, choice.value)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        tip = QPointF(option.rect.right() - 11, option.rect.center().y() + 3)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(color("muted"), 1.4))
        painter.drawPolyline([tip + QPointF(-4, -4), tip, tip + QPointF(4, -4)])
        painter.restore()

    def _finish(self) -> None:
        self.commitData.emit(self.sender())
        self.closeEditor.emit(self.sender())


class EditTable(QTableView):
    def __init__(self, name: str, columns: Sequence[EditColumn], empty: str) -> None:
        super().__init__()
        self._model = EditModel(columns, self)
        self._waiting: Sequence[Any] | None = None
        self.setModel(self._model)
        style_table(self)
        self.setAccessibleName(name)
        self.empty = widgets.label(empty, "muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.viewport().setLayout(widgets.column(self.empty, margin=12))
        self.setEditTriggers(self.EditTrigger.EditKeyPressed | self.EditTrigger.AnyKeyPressed)
        for at, column in enumerate(columns):
            self.setColumnWidth(at, column.width)
            if column.choices:
                self.setItemDelegateForColumn(at, _ChoiceDelegate(self._model, self))
        self.clicked.connect(self._open_list)

    @property
    def rows(self) -> Sequence[Any]:
        return self._model.rows

    def set_rows(self, rows: Sequence[Any]) -> None:
        """New rows wait while a cell is being edited, so that a refresh never takes typing away."""
        if self.state() == self.State.EditingState:
            self._waiting = rows
        else:
            self._model.set_rows(rows)
            self.empty.setVisible(not rows)

    def redraw(self) -> None:
        self.set_rows(self.rows if self._waiting is None else self._waiting)

    def current_row(self) -> Any:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def selected_rows(self) -> list[Any]:
        return [self.rows[at] for at in sorted({index.row() for index in self.selectedIndexes()})]

    def align_right(self, title: str) -> None:
        heading = self._model.horizontalHeaderItem(self._place_of(title))
        heading.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def _place_of(self, title: str) -> int:
        return [column.title for column in self._model.columns].index(title)

    def edit_cell(self, row: object, title: str) -> None:
        self.setCurrentIndex(self._model.index(self.rows.index(row), self._place_of(title)))
        self._open_list(self.currentIndex())

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if self._waiting is not None:
            rows, self._waiting = self._waiting, None
            self.set_rows(rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter edits the row's editable cell, from whichever cell has the focus."""
        current, entered = self.currentIndex(), event.key() in ENTER_KEYS
        typed = [at for at, column in enumerate(self._model.columns) if column.edit and not column.ticked]
        if entered and typed and current.isValid() and self.state() != self.State.EditingState:
            self.setCurrentIndex(current if current.column() in typed else current.siblingAtColumn(typed[0]))
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.model():
            self.redraw()

    def _open_list(self, index: QModelIndex) -> None:
        if index.flags() & Qt.ItemFlag.ItemIsEditable and self.state() != self.State.EditingState:
            self.edit(index)
            if isinstance(box := self.indexWidget(index), ChoiceBox):
                box.open_list()
