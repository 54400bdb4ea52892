"""The settings. Passwords and keys go to the system keyring, and are never shown again."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QTabWidget, QWidget

from wrangler_core import (
    ServerConnection,
    Settings,
    UsageError,
    WranglerError,
    check_database,
    default_database,
    load_settings,
    save_ai_key,
    save_password,
    save_settings,
)
from wrangler_gui.operator.parts.dialogs import TaskDialog, form
from wrangler_gui.operator.parts.paths import PathField
from wrangler_gui.operator.settings.database import DatabaseTab
from wrangler_gui.operator.settings.reference import ReferenceTab
from wrangler_gui.shell import Shell
from wrangler_gui.widgets import column, label, panel

_VAULT = "A catalog run files copies here by well and survey. Where no file states a country, the default is used."
_ADVISER = (
    "Any OpenAI-compatible service, local or hosted, may propose a mapping when you ask it to. It sees only headers "
    "and a few sample values, which you view first."
)


def _read() -> tuple[Settings, ServerConnection | None]:
    settings = load_settings()
    with suppress(UsageError):  # a URL that cannot be read is shown as it is, to be corrected
        return settings, ServerConnection.from_url(settings.database or "")
    return settings, None


def _save(settings: Settings, reopen: bool, password: str, key: str, *_: object) -> None:
    """A database that does not answer is not saved, because the next start would fail on it."""
    if reopen:
        check = check_database(settings.database or default_database(), password or None)
        if not check.ok and check.state not in ("empty", "older"):
            raise WranglerError(f"{check.message} Nothing was saved.")
    if password and settings.database:
        save_password(settings.database, password)
    if key:
        save_ai_key(key)
    save_settings(settings)


def _tab(purpose: str, *parts: QWidget) -> QWidget:
    return panel(column(label(purpose, "muted", wrap=True), *parts, None, margin=12, spacing=10))


class SettingsDialog(TaskDialog):
    def __init__(self, shell: Shell) -> None:
        open_now = f"Open now: {shell.workspace.name}" if shell.is_open else "No database is open."
        super().__init__(shell, "Settings", open_now, "Save")
        self._stored = Settings()
        self.database, self.reference = DatabaseTab(shell), ReferenceTab(shell)
        self.vault, self.country = PathField("Vault folder", "No vault"), QLineEdit(placeholderText="Such as Norway")
        self.ai_enabled = QCheckBox("Offer the AI adviser in the mapping editor")
        self.ai_url, self.ai_model = QLineEdit(placeholderText="Such as http://localhost:8080/v1"), QLineEdit()
        self.ai_key = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.ai_key.setPlaceholderText("Kept in the system keyring. Leave blank to keep the saved one")
        service = panel(form(("Address", self.ai_url), ("Model", self.ai_model), ("Key", self.ai_key)))
        service.setEnabled(False)
        self.ai_enabled.toggled.connect(service.setEnabled)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.database, "Database")
        self.tabs.addTab(_tab(_VAULT, panel(form(("Vault", self.vault), ("Default country", self.country)))), "Vault")
        self.tabs.addTab(self.reference, "Master reference")
        self.tabs.addTab(_tab(_ADVISER, self.ai_enabled, service), "AI adviser")
        self.body.addWidget(self.tabs)
        self.ok_button.setEnabled(False)
        self.resize(680, 560)
        shell.jobs.read(self, _read, self._show, self.failed)

    def submit(self) -> None:
        try:
            settings = self._typed()
        except UsageError as error:
            self.failed(error)
            return
        password = self.database.typed_password()
        reopen = settings.database != self._stored.database or bool(password) or not self.shell.is_open
        saving = partial(_save, settings, reopen, password, self.ai_key.text().strip())
        self.perform(saving, partial(self._saved, settings, reopen))

    def _typed(self) -> Settings:
        settings = replace(
            self._stored,
            database=self.database.target(),
            vault=self.vault.path() or None,
            country=self.country.text().strip() or None,
            ai_enabled=self.ai_enabled.isChecked(),
            ai_url=self.ai_url.text().strip() or None,
            ai_model=self.ai_model.text().strip() or None,
        )
        if settings.ai_enabled and not (settings.ai_url and settings.ai_model):
            self.tabs.setCurrentIndex(self.tabs.count() - 1)
            raise UsageError("The AI adviser needs an address and a model.")
        return settings

    def _show(self, stored: tuple[Settings, ServerConnection | None]) -> None:
        settings = self._stored = stored[0]
        self.database.show_target(settings.database, stored[1])
        self.vault.set_path(settings.vault)
        self.country.setText(settings.country or "")
        self.ai_enabled.setChecked(settings.ai_enabled)
        self.ai_url.setText(settings.ai_url or "")
        self.ai_model.setText(settings.ai_model or "")
        if not settings.ai_allowed:
            self.ai_enabled.setEnabled(False)
            self.ai_enabled.setText("Your IT department has switched the adviser off")
        self.ok_button.setEnabled(True)

    def _saved(self, settings: Settings, reopen: bool, _: None) -> None:
        self.shell.notify("The settings are saved.")
        if reopen:
            self.shell.open_database(settings.database or default_database())
