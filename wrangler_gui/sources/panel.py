"""The Source dock: every source's word on a value, and the chosen one in its file."""

import re
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize

from wrangler_gui import desktop
from wrangler_gui.file_words import source_name
from wrangler_gui.page import Page
from wrangler_gui.shell import Shell
from wrangler_gui.sources.viewer import SourceViewer
from wrangler_gui.tables import Column, Table
from wrangler_gui.widgets import ElidedLabel, column, row, tool_button

if TYPE_CHECKING:
    from wrangler_core import Claim

_TONES = {"stands": "good", "rival": "warning", "held": "warning", "overruled": "muted"}
_MOST_ROWS_SHOWN = 4
_COMPUTED = re.compile(r"-?\d+\.\d{10,}")


def claim_text(claim: "Claim") -> str:
    value = f"{float(claim.value):.12g}" if _COMPUTED.fullmatch(claim.value) else claim.value
    return f"{value} {claim.unit or ''}".strip()


def claim_source(claim: "Claim") -> str:
    return source_name(claim.source, claim.inventory_id)


class SourcePanel(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._file = ""
        self.title, self.viewer = ElidedLabel("heading"), SourceViewer(shell)
        self.claims = Table(
            [
                Column("Value", lambda claim: claim_text(claim)[:28], tip=claim_text),
                Column("Standing", lambda claim: claim.standing, lambda claim: _TONES.get(claim.standing, "")),
                Column("Stated by", claim_source, tip=lambda claim: claim.source),
            ]
        )
        self.claims.row_selected.connect(self._show_claim)
        self._buttons = [
            tool_button("file", "Preview the whole file", self._preview),
            tool_button("folder-open", "Show the file in its folder", self._show_in_folder),
        ]
        layout = column(row(self.title, *self._buttons, spacing=2), self.claims, self.viewer, spacing=6)
        layout.setContentsMargins(10, 0, 10, 10)
        self.setLayout(layout)
        self.reset()

    def sizeHint(self) -> QSize:
        return QSize(max(400, self.shell.width() * 28 // 100), 600)

    def reset(self) -> None:
        self._begin("", [])
        self.viewer.clear()

    def show_place(self, inventory_id: str, source_ref: str) -> None:
        self._begin("", [])
        self._choose_file(inventory_id)
        self.viewer.show_source(inventory_id, source_ref)

    def show_claims(self, title: str, claims: "list[Claim]") -> None:
        self._begin(title, claims)
        self.claims.selectRow(0)

    def _begin(self, title: str, claims: "list[Claim]") -> None:
        self.title.setText(title)
        self.claims.set_rows(claims)
        self.claims.fit_height(_MOST_ROWS_SHOWN)
        self.claims.setVisible(bool(claims))
        self._choose_file("")

    def _show_claim(self, claim: "Claim") -> None:
        self._choose_file(claim.inventory_id or "")
        self.viewer.show_source(claim.inventory_id, claim.source_ref, claim.value, claim.column)

    def _choose_file(self, inventory_id: str) -> None:
        self._file = inventory_id
        for each in self._buttons:
            each.setVisible(bool(inventory_id))

    def _preview(self) -> None:
        self.shell.show_file(self._file)

    def _show_in_folder(self) -> None:
        desktop.show_in_folder(self.shell, self._file)
