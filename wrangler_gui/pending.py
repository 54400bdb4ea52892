"""A place that shows a message until its content has been read, or when it could not be."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QStackedWidget, QWidget

from wrangler_gui.dialogs import explain
from wrangler_gui.jobs import Jobs
from wrangler_gui.widgets import EmptyState

T = TypeVar("T")


class Pending(QStackedWidget):
    def __init__(self, jobs: Jobs, icon: str, *contents: QWidget) -> None:
        super().__init__()
        self._jobs, self._content = jobs, contents[0]
        self.message = EmptyState(icon, "")
        for each in (self.message, *contents):
            self.addWidget(each)

    def say(self, title: str, text: str = "") -> None:
        self._jobs.drop(self, "content")
        self.message.set_text(title, text)
        self.setCurrentWidget(self.message)

    def read(self, work: Callable[[], T], done: Callable[[T], object], *, keep: bool = False) -> None:
        """With `keep`, what is shown stays meanwhile. A failure is said here, and not in a dialog."""
        if not keep or self.currentWidget() is self.message:
            self.say("Reading…")
        self._jobs.read(self, work, partial(self._arrived, done), self._failed, key="content")

    def _arrived(self, done: Callable[[T], object], result: T) -> None:
        self.setCurrentWidget(self._content)
        done(result)

    def _failed(self, error: Exception) -> None:
        self.say("This cannot be shown", explain(error))
