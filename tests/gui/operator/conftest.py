import pytest
from PySide6.QtWidgets import QFileDialog

from tests.gui.operator.hands import open_topic
from wrangler_core import LoadOptions


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def browse_to(monkeypatch):
    """What the system's next file dialogs answer."""

    def browse_to(path):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    return browse_to


@pytest.fixture
def open_file(shell, settle, browse_to):
    def open_file(path):
        browse_to(path)
        shell.action("load_spreadsheet").trigger()
        settle()
        return shell.page("load")

    return open_file


@pytest.fixture
def loaded(shell, write):
    """Loads a file behind the window's back, to set a scene."""

    def loaded(name, text, **options):
        loading = shell.workspace.loading
        result = loading.load(loading.plan(write(name, text), LoadOptions(accept=True, **options)))
        shell.data_changed.emit()
        return result

    return loaded


@pytest.fixture
def topic(shell, settle):
    def topic(title):
        page = shell.show_page("queue")
        settle()
        view = open_topic(page, title)
        settle()
        return view

    return topic
