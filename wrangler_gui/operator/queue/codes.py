"""The FK editor, for rows that are already held."""

from functools import partial

from wrangler_core import CodeChoice, Released, UnknownCode
from wrangler_gui.operator.parts.code_editor import CodeEditor, merged
from wrangler_gui.operator.parts.outcome import Outcome
from wrangler_gui.operator.parts.wording import landed_sentence
from wrangler_gui.operator.queue.view import QueueView, Topic
from wrangler_gui.shell import Shell


class CodesView(QueueView):
    has_source = False

    def __init__(self, shell: Shell, outcome: Outcome, topic: Topic) -> None:
        super().__init__(shell, outcome, topic)
        self._codes: list[UnknownCode] = []
        self._choices: tuple[CodeChoice, ...] = ()
        self.editor = CodeEditor("Every value is decided.")
        self.editor.decided.connect(self._decide)
        self.setFocusProxy(self.editor.table)
        self.body.addWidget(self.editor)
        self.apply_button = self.add_button("Apply the decisions", self._apply, primary=True)

    def unsaved(self) -> bool:
        return bool(self._choices)

    def reload(self) -> None:
        self.shell.jobs.read(self, self.shell.workspace.loading.held_codes, self._show, self.outcome.fail, key="codes")

    def _show(self, codes: list[UnknownCode]) -> None:
        self._codes = codes
        self._decide([])

    def _decide(self, choices: list[CodeChoice]) -> None:
        self._choices = tuple(each for each in merged(self._choices, choices) if each.action != "hold")
        self.editor.show_codes(self._codes, self._choices)
        self.apply_button.setEnabled(bool(self._choices))

    def _apply(self) -> None:
        work = partial(self.shell.workspace.loading.decide_codes, self._choices)
        self.settle_slowly("Applying the decisions", work, self._applied)

    def _applied(self, released: Released) -> str:
        self._choices = ()
        return f"The decisions are applied and remembered. {landed_sentence(released.landed)}"
