"""The page for what Data Wrangler has been taught."""

from PySide6.QtWidgets import QTabWidget

from wrangler_core import TargetTable
from wrangler_gui.operator.parts.choices import Choice, ChoiceBox
from wrangler_gui.operator.parts.outcome import Outcome
from wrangler_gui.operator.parts.word_dialog import table_choices
from wrangler_gui.operator.words.coverage import CoverageTab, HeadersTab
from wrangler_gui.operator.words.recipes import LayoutsTab, RecipesTab
from wrangler_gui.operator.words.synonyms import SynonymsTab
from wrangler_gui.page import Page
from wrangler_gui.shell import Shell
from wrangler_gui.widgets import column, label, page_header, panel

_EVERY_TABLE = Choice(None, "Every table")
_TITLES = ("Synonyms", "Coverage", "Try a header list", "Remembered layouts", "Recipes")


class WordsPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.outcome = outcome = Outcome(shell)
        outcome.add_dismiss()
        self.table = ChoiceBox("Table", [_EVERY_TABLE])
        self.table.setMinimumWidth(220)
        self.table.chosen.connect(self._show_tab)
        self.synonyms, self.coverage = SynonymsTab(shell, outcome), CoverageTab(shell, outcome)
        self.headers = HeadersTab(shell, outcome)
        self.layouts, self.recipes = LayoutsTab(shell, outcome), RecipesTab(shell, outcome)
        self._parts = (self.synonyms, self.coverage, self.headers, self.layouts, self.recipes)
        self.tabs = QTabWidget()
        for title, part in zip(_TITLES, self._parts, strict=True):
            padded = column(part)
            padded.setContentsMargins(0, 10, 0, 0)
            self.tabs.addTab(panel(padded), title)
        self.tabs.currentChanged.connect(self._show_tab)
        purpose = "What each header means, and the layouts that load without a question."
        header = page_header("Synonyms and recipes", purpose, label("Table"), self.table)
        self.setLayout(column(header, outcome, self.tabs, margin=16))

    def refresh(self) -> None:
        self.shell.jobs.read(self, self.shell.workspace.loading.tables, self._list, self.outcome.fail, key="tables")
        self._show_tab()

    def reset(self) -> None:
        self.outcome.hide()

    def _list(self, tables: list[TargetTable]) -> None:
        self.table.set_choices([_EVERY_TABLE, *table_choices(tables)], self.table.value())

    def _show_tab(self) -> None:
        self._parts[self.tabs.currentIndex()].show_table(self.table.value())
