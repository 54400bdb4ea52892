"""A place in a file, in whichever view suits it."""

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

import wrangler_core as core
from wrangler_gui.pending import Pending
from wrangler_gui.sources.pdf_view import PdfView
from wrangler_gui.sources.plain_views import SheetView, TextView
from wrangler_gui.widgets import Banner, ElidedLabel, column

if TYPE_CHECKING:
    from wrangler_gui.shell import Shell


class SourceViewer(QWidget):
    def __init__(self, shell: "Shell", *, captioned: bool = True) -> None:
        super().__init__()
        self._shell, self._captioned = shell, captioned
        self.caption, self.warning = ElidedLabel("muted"), Banner()
        self.pdf, self.sheet, self.text = PdfView(shell), SheetView(), TextView()
        self.views = Pending(shell.jobs, "link", self.text, self.pdf, self.sheet)
        self.setLayout(column(self.caption, self.warning, self.views, spacing=6))
        self.clear()

    def clear(self) -> None:
        self.say("No source chosen", "Choose a value to see where its file states it.")

    def say(self, title: str, text: str) -> None:
        self.caption.hide()
        self.warning.hide()
        self.views.say(title, text)

    def show_source(self, inventory_id: str | None, source_ref: str | None, value: str = "", column: str = "") -> None:
        if not inventory_id:
            self.say("No file states this", "A person or the master reference supplied it.")
            return
        self._read(
            partial(self._shell.workspace.browsing.excerpt, inventory_id, column=column), source_ref or "", value
        )

    def show_path(self, path: str, source_ref: str = "", value: str = "") -> None:
        self._read(partial(self._shell.workspace.browsing.excerpt_of_path, path), source_ref, value)

    def _read(self, excerpt: Callable[[str, str], "core.Excerpt"], source_ref: str, value: str) -> None:
        self.caption.setText("")
        self.warning.hide()
        self.views.read(partial(excerpt, source_ref, value), partial(self._show, source_ref, value))

    def _show(self, source_ref: str, value: str, excerpt: "core.Excerpt") -> None:
        place = source_ref.partition(", box")[0]
        self.caption.setText(", ".join(filter(None, (os.path.basename(excerpt.path), place))))
        self.caption.setVisible(self._captioned)
        if excerpt.warning and self._captioned:
            self.warning.show_message(excerpt.warning, "warning")
        if isinstance(content := excerpt.content, core.PageExcerpt):
            self.views.setCurrentWidget(self.pdf)
            self.pdf.show_place(excerpt.path, content)
        elif isinstance(content, core.SheetExcerpt):
            self.views.setCurrentWidget(self.sheet)
            self.sheet.show_excerpt(content)
        elif content:
            self.text.show_excerpt(content, value)
        else:
            self.views.say("No view of this place", f"It is stated at: {source_ref}" if source_ref else "")
