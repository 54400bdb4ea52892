"""A banner that says how the last piece of work ended, until it is dismissed."""

from PySide6.QtWidgets import QPushButton

from wrangler_core import Cancelled, WranglerError
from wrangler_gui.shell import Shell
from wrangler_gui.widgets import Banner


class Outcome(Banner):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.hide()

    def add_dismiss(self) -> QPushButton:
        return self.add_button("Dismiss", self.hide)

    def succeed(self, text: str) -> None:
        self.show_message(text, "good")

    def fail(self, error: BaseException, cancelled: str = "Stopped. Nothing was changed.") -> None:
        if isinstance(error, Cancelled):
            self.show_message(cancelled, "info")
        elif isinstance(error, WranglerError):
            self.show_message(str(error), "error")
        else:
            self._shell.show_error(error)
