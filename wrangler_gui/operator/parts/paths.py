"""Choosing files and folders."""

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from wrangler_gui.widgets import button, row

SPREADSHEETS = "Tables (*.csv *.tsv *.txt *.dat *.xlsx *.xlsm *.xlsb *.xls);;All files (*)"
RECIPES = "Recipes (*.json);;All files (*)"


def choose_file(parent: QWidget, title: str, kinds: str, start: str = "") -> str:
    return QFileDialog.getOpenFileName(parent, title, start, kinds)[0]


def choose_folder(parent: QWidget, title: str, start: str = "") -> str:
    return QFileDialog.getExistingDirectory(parent, title, start)


def choose_new_file(parent: QWidget, title: str, kinds: str, start: str) -> str:
    return QFileDialog.getSaveFileName(parent, title, start, kinds)[0]


class PathField(QWidget):
    """A path to type or browse for: a folder, unless `kinds` names the files that may be chosen."""

    def __init__(self, title: str, placeholder: str = "", kinds: str = "") -> None:
        super().__init__()
        self._title, self._kinds = title, kinds
        self.edit = QLineEdit(placeholderText=placeholder)
        self.edit.setAccessibleName(title)
        browse = button("Browse…", self._browse)
        browse.setAutoDefault(False)
        self.setLayout(row(self.edit, browse))
        self.setFocusProxy(self.edit)

    def path(self) -> str:
        return self.edit.text().strip()

    def set_path(self, path: str | None) -> None:
        self.edit.setText(path or "")

    def _browse(self) -> None:
        if self._kinds:
            chosen = choose_file(self, self._title, self._kinds, self.path())
        else:
            chosen = choose_folder(self, self._title, self.path())
        if chosen:
            self.set_path(chosen)
