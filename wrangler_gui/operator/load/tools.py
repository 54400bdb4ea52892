"""The mapping editor's tools: undo and redo, recipes and the AI adviser."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from wrangler_core import Loading, LoadOptions, recipe_folder
from wrangler_gui.operator.load.adviser import AdviserDialog
from wrangler_gui.operator.load.session import PlanSession
from wrangler_gui.operator.parts.outcome import Outcome
from wrangler_gui.operator.parts.paths import RECIPES, choose_file, choose_new_file
from wrangler_gui.shell import Shell
from wrangler_gui.widgets import button, row, tool_button


def _recipe_folder() -> Path:
    recipe_folder().mkdir(parents=True, exist_ok=True)
    return recipe_folder()


def _save(loading: Loading, source: str, options: LoadOptions, path: str) -> str:
    loading.save_recipe(loading.plan(source, options), path)
    return f"Saved the recipe as {path}"


class EditorTools(QWidget):
    def __init__(self, shell: Shell, session: PlanSession, outcome: Outcome) -> None:
        super().__init__()
        self._shell, self._session, self._outcome = shell, session, outcome
        self.undo_button = tool_button("undo", "Undo (Ctrl+Z)", session.undo)
        self.redo_button = tool_button("redo", "Redo (Ctrl+Y)", session.redo)
        recipes = QMenu(self)
        self.apply_action = recipes.addAction("Apply a recipe…", self._apply_recipe)
        self.save_action = recipes.addAction("Save as a recipe…", self._choose_where_to_save)
        recipe_button = button("Recipe  ")
        recipe_button.setMenu(recipes)
        self.adviser_button = button("Ask the AI adviser…", self._ask)
        self.setLayout(row(self.undo_button, self.redo_button, recipe_button, self.adviser_button))
        for changed in (session.edited, session.planned, session.failed):
            changed.connect(self._follow)

    def _follow(self) -> None:
        session = self._session
        self.undo_button.setEnabled(session.can_undo)
        self.redo_button.setEnabled(session.can_redo)
        self.save_action.setEnabled(bool(session.latest and session.latest.plan.table))
        self.adviser_button.setVisible(bool(session.latest and session.latest.adviser_enabled))
        self.adviser_button.setEnabled(not session.planning)

    def _apply_recipe(self) -> None:
        if path := choose_file(self, "Apply a recipe", RECIPES, str(recipe_folder())):
            reading = partial(self._shell.workspace.loading.read_recipe, path)
            self._shell.jobs.read(self, reading, self._take_recipe, self._outcome.fail)

    def _take_recipe(self, recipe: LoadOptions) -> None:
        self._session.edit(replace(recipe, sheet=self._session.options.sheet or recipe.sheet))

    def _choose_where_to_save(self) -> None:
        self._shell.jobs.read(self, _recipe_folder, self._save_recipe, self._outcome.fail)

    def _save_recipe(self, folder: Path) -> None:
        source = self._session.path
        if path := choose_new_file(self, "Save as a recipe", RECIPES, str(folder / f"{Path(source).stem}.json")):
            saving = partial(_save, self._shell.workspace.loading, source, self._session.options, path)
            self._shell.jobs.write(self, saving, self._shell.notify, self._outcome.fail)

    def _ask(self) -> None:
        if self._session.latest:
            AdviserDialog(self._shell, self._session, self._session.latest.plan).open()
