"""A user's settings, over the defaults that IT set for the machine. No password is ever among them."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import msgspec
from platformdirs import site_config_path, user_config_path, user_data_path

from wrangler_core.values.log_file import APP_NAME
from wrangler_core.values.problems import WranglerError

__all__ = ["Settings", "default_database", "load_settings", "save_settings"]


@dataclass(frozen=True)
class Settings:
    database: str | None = None
    vault: str | None = None
    country: str | None = None
    ai_enabled: bool = False
    ai_url: str | None = None
    ai_model: str | None = None
    ai_allowed: bool = True
    """Only the machine's defaults can set it, and a user cannot overrule them."""


def default_database() -> str:
    return str(user_data_path(APP_NAME, appauthor=False) / "wrangler.db")


def load_settings() -> Settings:
    machine = _machine_defaults()
    allowed = {"ai_allowed": machine.get("ai_allowed", True)}
    return msgspec.convert(machine | _read(_user_file()) | allowed, Settings)


def save_settings(settings: Settings) -> None:
    """Only what differs from the machine's defaults is kept, so that IT's later changes still reach the user."""
    defaults = asdict(msgspec.convert(_machine_defaults(), Settings))
    own = {name: value for name, value in asdict(settings).items() if value != defaults[name]}
    _user_file().parent.mkdir(parents=True, exist_ok=True)
    _user_file().write_bytes(msgspec.json.format(msgspec.json.encode(own)))


def _user_file() -> Path:
    return user_config_path(APP_NAME, appauthor=False, roaming=True) / "settings.json"


def _machine_defaults() -> dict[str, Any]:
    return _read(site_config_path(APP_NAME, appauthor=False) / "settings.json")


def _read(file: Path) -> dict[str, Any]:
    try:
        stated = msgspec.json.decode(file.read_text("utf-8-sig"), type=dict) if file.exists() else {}
        msgspec.convert(stated, Settings)
    except ValueError as error:
        raise WranglerError(
            f"The settings in {file} cannot be read ({error}). Correct the file or delete it."
        ) from error
    return stated
