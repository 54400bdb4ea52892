"""What stands between a plan and its load: errors, questions, undecided values and parents."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from wrangler_core import ParentCheck, Plan, Question
from wrangler_gui.operator.load.constants import DATE_ORDERS
from wrangler_gui.operator.load.crs_picker import pick_crs
from wrangler_gui.operator.load.session import Planned, PlanSession
from wrangler_gui.operator.parts.choices import Choice, ChoiceBox
from wrangler_gui.operator.parts.wording import sentence_case
from wrangler_gui.shell import Shell
from wrangler_gui.widgets import button, card, column, counted, label, panel


class QuestionCard(QWidget):
    def __init__(self, shell: Shell, session: PlanSession, question: Question) -> None:
        super().__init__()
        self._shell, self._session, self.question = shell, session, question
        self.answer: QWidget
        if question.kind == "crs":
            self.answer = button("Choose on the map…", self._pick_crs, "map")
        else:
            choices = [Choice(each, DATE_ORDERS.get(each, each)) for each in question.choices]
            self.answer = box = ChoiceBox(question.text, choices, free=question.kind == "constant")
            box.set_placeholder("Choose…" if choices else "Type the answer and press Enter")
            box.chosen.connect(self._answered)
        title = label("Needs your answer", "warning") if question.blocking else label("Optional", "muted")
        self.setLayout(column(card(column(title, label(question.text, wrap=True), self.answer))))

    def _answered(self, text: str) -> None:
        self._session.edit(self._session.options.answered(self.question, text))

    def _pick_crs(self) -> None:
        pick_crs(self._shell, self._session)


class ChecksPane(QScrollArea):
    codes_wanted = Signal()

    def __init__(self, shell: Shell, session: PlanSession) -> None:
        super().__init__(widgetResizable=True)
        self._shell, self._session = shell, session
        self.cards: dict[Question, QuestionCard] = {}
        self._errors, self._questions, self._remarks = column(), column(), column()
        self._texts: list[QWidget] = []
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(260)
        layout = column(self._errors, self._questions, self._remarks, None)
        layout.setContentsMargins(6, 0, 4, 0)
        self.setWidget(panel(layout))
        session.opened.connect(self._clear)
        session.planned.connect(self._show)

    def _clear(self) -> None:
        self._drop_texts()
        self._show_questions(())

    def _show(self, planned: Planned) -> None:
        plan = planned.plan
        self._drop_texts()
        if plan.errors:
            errors = [label(text, wrap=True) for text in plan.errors]
            self._texts.append(card(column(label("Blocks the load", "error"), *errors)))
            self._errors.addWidget(self._texts[-1])
        self._show_questions(tuple(sorted(plan.questions, key=lambda question: not question.blocking)))
        for remark in self._remarks_on(plan):
            self._texts.append(remark)
            self._remarks.addWidget(remark)

    def _drop_texts(self) -> None:
        while self._texts:
            _discard(self._texts.pop())

    def _show_questions(self, questions: tuple[Question, ...]) -> None:
        """A question that is still open keeps its card, and so whatever is being typed in it."""
        for question in self.cards.keys() - set(questions):
            _discard(self.cards.pop(question))
        for at, question in enumerate(questions):
            if question not in self.cards:
                self.cards[question] = QuestionCard(self._shell, self._session, question)
                self._questions.insertWidget(at, self.cards[question])

    def _remarks_on(self, plan: Plan) -> Iterator[QWidget]:
        if undecided := [code for code in plan.codes if code.action in (None, "hold")]:
            columns = ", ".join(dict.fromkeys(code.column for code in undecided))
            text = f"The database lacks {counted(len(undecided), 'value')} of {columns}. Until decided, they hold rows."
            deciding = button("Decide the values", self.codes_wanted.emit)
            yield card(column(label("Unknown values", "warning"), label(text, wrap=True), deciding))
        for title, role, texts in (
            ("Warnings", "warning", plan.warnings),
            ("Parents, in load order", "heading", [_parent_sentence(parent) for parent in plan.parents]),
            ("Notes", "heading", plan.notes),
        ):
            if texts:
                yield card(column(label(title, role), *(label(text, wrap=True) for text in texts)))


def _discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def _parent_sentence(parent: ParentCheck) -> str:
    name = sentence_case(parent.label)
    if parent.derived:
        return f"{name}: made from this file, and loaded first."
    if not parent.missing:
        return f"{name}: all {parent.keys:,} found."
    missing = f"{parent.missing:,} of {parent.keys:,} not found, such as {', '.join(parent.examples[:3])}"
    return f"{name}: {missing}. Their {counted(parent.rows, 'row')} will be held until they are loaded."
