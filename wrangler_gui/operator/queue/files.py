"""Files that need a person: those with no sure well, and numbers that only OCR has read."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from wrangler_core import ReviewFile, SearchResult, Suggestion, UnconfirmedFact, Workspace
from wrangler_gui.operator.parts.outcome import Outcome
from wrangler_gui.operator.parts.wording import file_name, sentence_case
from wrangler_gui.operator.queue.view import ListView, Topic
from wrangler_gui.shell import Shell
from wrangler_gui.tables import Column, Table
from wrangler_gui.widgets import label, row, search_box

_FILE = Column("File", lambda each: file_name(each.file_path), tip=lambda each: each.file_path)
_WELLS = (
    Column("Well id", lambda well: well.uwi),
    Column("Name", lambda well: well.well_name),
    Column("Why", lambda well: well.why if isinstance(well, Suggestion) else well.operator_name),
)


class FilesView(ListView):
    columns = (_FILE, Column("Why", lambda file: sentence_case(file.reason or file.status)))

    def __init__(self, shell: Shell, outcome: Outcome, topic: Topic) -> None:
        super().__init__(shell, outcome, topic)
        self.reason = label("", "warning", wrap=True)
        self.search = search_box("Find its well by name or id, or type a new well's id")
        self.search.textEdited.connect(self._find)
        self.search.returnPressed.connect(self._assign)
        self.wells = Table(_WELLS, "No well to suggest. Search above, or type the well's id.")
        self.wells.row_activated.connect(self._assign)
        for part in (self.reason, self.search):
            self.body.addWidget(part)
        self.body.addWidget(self.wells, 1)
        self.assign_button = self.add_button("Assign to this well", self._assign, primary=True)

    def fetch(self, workspace: Workspace, topic: Topic, offset: int, limit: int) -> list[ReviewFile]:
        return workspace.review.files_to_review(offset, limit)

    def chosen(self, item: ReviewFile) -> None:
        self.source_wanted.emit(item.inventory_id, "")
        self.reason.setText(sentence_case(item.reason or ""))
        self._find(self.search.text())

    def _find(self, text: str) -> None:
        self.shell.jobs.drop(self, "wells")
        file = self.items.current_row()
        self.wells.set_rows(file.suggestions if file and not text.strip() else [])
        if text.strip():
            finding = partial(self.shell.workspace.search, text)
            self.shell.jobs.read(self, finding, self._found, self.outcome.fail, key="wells")

    def _found(self, found: SearchResult) -> None:
        self.wells.set_rows(found.wells)
        if len(found.wells) == 1:
            self.wells.selectRow(0)

    def _assign(self) -> None:
        file, well = self.items.current_row(), self.wells.current_row()
        uwi = well.uwi if well else "" if self.wells.rows else self.search.text().strip()
        if not file or not uwi:
            self.outcome.show_message("Select the file's well in the list first, or type its id.", "info")
            return
        self.search.clear()
        work = partial(self.shell.workspace.assign, file.inventory_id, uwi)
        self.settle(work, lambda done: f"{file_name(done.file_path)} now belongs to well {done.uwi}.")


class UnconfirmedView(ListView):
    columns = (Column("Fact", lambda fact: fact.column), Column("As read", lambda fact: fact.value), _FILE)

    def __init__(self, shell: Shell, outcome: Outcome, topic: Topic) -> None:
        super().__init__(shell, outcome, topic)
        self._shown: UnconfirmedFact | None = None
        self.value = QLineEdit()
        self.value.setAccessibleName("What the page says")
        self.value.returnPressed.connect(self._confirm)
        self.body.addLayout(row(label("The page says"), self.value))
        self.confirm_button = self.add_button("Confirm", self._confirm, primary=True)
        self.reject_button = self.add_button("Reject", self._reject)

    def fetch(self, workspace: Workspace, topic: Topic, offset: int, limit: int) -> list[UnconfirmedFact]:
        return workspace.documents.unconfirmed(offset, limit)

    def chosen(self, item: UnconfirmedFact) -> None:
        super().chosen(item)
        if item != self._shown:
            self._shown = item
            self.value.setText(item.value)

    def _confirm(self) -> None:
        if (fact := self.items.current_row()) and (typed := self.value.text().strip()):
            corrected = None if typed == fact.value else typed
            work = partial(self.shell.workspace.documents.confirm, fact.inventory_id, fact.column, corrected)
            self.settle(work, f"Confirmed {fact.column} as {typed}.")

    def _reject(self) -> None:
        fact = self.items.current_row()
        work = partial(self.shell.workspace.documents.reject, fact.inventory_id, fact.column)
        self.settle(work, f"Rejected {fact.column} {fact.value}.")
