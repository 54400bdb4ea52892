"""Choosing the database, and testing it before it is used."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QRadioButton, QWidget

from wrangler_core import (
    LOCALDB,
    DatabaseCheck,
    ServerConnection,
    UsageError,
    check_database,
    create_database,
    default_database,
    installed_drivers,
    save_password,
    upgrade_database,
)
from wrangler_gui.operator.parts.dialogs import form
from wrangler_gui.operator.parts.outcome import Outcome
from wrangler_gui.operator.parts.paths import PathField
from wrangler_gui.shell import Shell
from wrangler_gui.widgets import button, column, panel, row


def _bring_up(action: Callable[[str], DatabaseCheck], target: str, password: str, *_: object) -> DatabaseCheck:
    if password:
        save_password(target, password)
    return action(target)


class DatabaseTab(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._stored: str | None = None
        self._as_shown: tuple[object, ...] = ()
        self.embedded, self.on_server = QRadioButton("A file on this computer"), QRadioButton("SQL Server")
        self.file = PathField("Database file", default_database(), "Databases (*.db *.sqlite);;All files (*)")
        self.server = QLineEdit(placeholderText=rf"host, host,1433, host\SQLEXPRESS or {LOCALDB}")
        self.database, self.user = QLineEdit(), QLineEdit(placeholderText="Leave blank for your Windows sign-in")
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.password.setPlaceholderText("Kept in the system keyring. Leave blank to keep the saved one")
        self.driver = QComboBox()
        self.driver.addItem("The best one installed", None)
        self.trust = QCheckBox("Trust the server's certificate without checking it")
        self._file_part = panel(form(("File", self.file)))
        names = ("Server", "Database", "User", "Password", "Driver", "")
        fields = (self.server, self.database, self.user, self.password, self.driver, self.trust)
        self._server_part = panel(form(*zip(names, fields, strict=True)))
        self.test_button = button("Test connection", self._test, "database")
        self.test_button.setAutoDefault(False)
        self.outcome = Outcome(shell)
        self.create_button = self.outcome.add_button("Create it", self._create)
        self.upgrade_button = self.outcome.add_button("Upgrade it", self._upgrade)
        self.on_server.toggled.connect(self._follow_kind)
        kinds = row(self.embedded, self.on_server, None, spacing=20)
        parts = (kinds, self._file_part, self._server_part, row(self.test_button, None), self.outcome, None)
        self.setLayout(column(*parts, margin=12, spacing=10))
        self.embedded.setChecked(True)
        self._follow_kind()
        shell.jobs.read(self, installed_drivers, self._list_drivers, self.outcome.fail)

    def show_target(self, target: str | None, connection: ServerConnection | None) -> None:
        self._stored = target
        (self.on_server if connection else self.embedded).setChecked(True)
        if connection:
            self.server.setText(connection.server)
            self.database.setText(connection.database)
            self.user.setText(connection.user or "")
            self.trust.setChecked(connection.trust_certificate)
            self._list_drivers([connection.driver] if connection.driver else [])
            self.driver.setCurrentIndex(max(0, self.driver.findData(connection.driver)))
        else:
            self.file.set_path(target)
        self._as_shown = self._typed()

    def target(self) -> str | None:
        """An untouched form gives the stored target, which may hold options that the form has no field for."""
        if self._typed() == self._as_shown:
            return self._stored
        return self._connection().url if self.on_server.isChecked() else self.file.path() or None

    def typed_password(self) -> str:
        return self.password.text() if self.on_server.isChecked() else ""

    def _connection(self) -> ServerConnection:
        server, database, user = (edit.text().strip() for edit in (self.server, self.database, self.user))
        return ServerConnection(server, database, user or None, self.driver.currentData(), self.trust.isChecked())

    def _typed(self) -> tuple[object, ...]:
        return (self._connection(),) if self.on_server.isChecked() else (self.file.path(),)

    def _follow_kind(self) -> None:
        self._file_part.setVisible(not self.on_server.isChecked())
        self._server_part.setVisible(self.on_server.isChecked())
        self.outcome.hide()

    def _list_drivers(self, drivers: list[str]) -> None:
        for driver in drivers:
            if self.driver.findData(driver) < 0:
                self.driver.addItem(driver, driver)

    def _begin(self, doing: str) -> str | None:
        self.create_button.hide()
        self.upgrade_button.hide()
        try:
            target = self.target() or default_database()
        except UsageError as error:
            self.outcome.fail(error)
            return None
        self.outcome.show_message(doing, "info")
        return target

    def _test(self) -> None:
        if target := self._begin("Connecting…"):
            checking = partial(check_database, target, self.typed_password() or None)
            self._shell.jobs.read(self, checking, self._checked, self.outcome.fail, key="check")

    def _create(self) -> None:
        self._change("Creating the database", create_database)

    def _upgrade(self) -> None:
        effect = "Earlier releases of Data Wrangler will no longer open it. Back it up first."
        if self._shell.confirm("Upgrade the database?", effect, "Upgrade"):
            self._change("Upgrading the database", upgrade_database)

    def _change(self, title: str, action: Callable[[str], DatabaseCheck]) -> None:
        if target := self._begin(f"{title}…"):
            work = partial(_bring_up, action, target, self.typed_password())
            self._shell.jobs.run(self, title, work, self._checked, self.outcome.fail, writes=False)

    def _checked(self, check: DatabaseCheck) -> None:
        tone = "good" if check.ok else "info" if check.state in ("empty", "older") else "error"
        self.outcome.show_message("\n".join((check.message, *check.notes)), tone)
        self.create_button.setVisible(self.on_server.isChecked() and check.state in ("empty", "no_database"))
        self.upgrade_button.setVisible(check.state == "older")
