"""Asking the AI adviser, after seeing exactly what it would be sent."""

from functools import partial

from PySide6.QtWidgets import QPlainTextEdit

from wrangler_core import CancelToken, Plan, ProgressCallback
from wrangler_gui.operator.load.session import PlanSession
from wrangler_gui.operator.parts.dialogs import TaskDialog
from wrangler_gui.shell import Shell


class AdviserDialog(TaskDialog):
    def __init__(self, shell: Shell, session: PlanSession, plan: Plan) -> None:
        promise = "This is everything that will be sent. The answer is only a proposal, and passes the same checks."
        super().__init__(shell, "Ask the AI adviser", promise, "Send")
        self._session, self._plan = session, plan
        self.request = QPlainTextEdit(readOnly=True)
        self.request.setAccessibleName("What will be sent")
        self.body.addWidget(self.request)
        self.ok_button.setEnabled(False)
        self.resize(760, 560)
        shell.jobs.read(self, partial(shell.workspace.loading.advice_request, plan), self._show, self.failed)

    def submit(self) -> None:
        loading, plan = self.shell.workspace.loading, self._plan
        self.complain("")
        self.ok_button.setEnabled(False)
        self.ok_button.setText("Waiting for the answer…")

        def ask(_: ProgressCallback, __: CancelToken) -> Plan:
            return loading.advise(plan)

        self.shell.jobs.run(self, "Asking the AI adviser", ask, self._take, self.failed, writes=False)

    def failed(self, error: BaseException) -> None:
        super().failed(error)
        self.ok_button.setText("Send")

    def _show(self, request: str) -> None:
        self.request.setPlainText(request)
        self.ok_button.setEnabled(True)

    def _take(self, advised: Plan) -> None:
        if not self.isVisible():  # the person stopped waiting
            return
        if advised.options != self._plan.options:
            self._session.edit(advised.options)
            self.accept()
            return
        fresh = [warning for warning in advised.warnings if warning not in self._plan.warnings]
        self.complain(" ".join(fresh) or "The adviser would change nothing.")
        self.ok_button.setText("Send again")
        self.ok_button.setEnabled(True)
