"""Passwords and keys live in the system's keyring, or in the environment of a scheduled run. Never in a file."""

import os
from contextlib import suppress

from wrangler_core.values.log_file import APP_NAME
from wrangler_core.values.problems import WranglerError

_AI_ACCOUNT, _AI_VARIABLE = "AI adviser", "WRANGLER_AI_KEY"


def read_secret(account: str, variable: str) -> str | None:
    if secret := os.environ.get(variable):
        return secret
    import keyring.errors

    try:
        return keyring.get_password(APP_NAME, account)
    except keyring.errors.KeyringError:
        return None


def save_secret(account: str, variable: str, secret: str | None) -> None:
    """A blank `secret` forgets the saved one."""
    import keyring.errors

    if not secret:
        with suppress(keyring.errors.KeyringError):
            keyring.delete_password(APP_NAME, account)
        return
    try:
        keyring.set_password(APP_NAME, account, secret)
    except keyring.errors.KeyringError as error:
        raise WranglerError(
            f"This computer has no keyring that can keep a secret. Put it in the environment variable {variable}."
        ) from error


def ai_key() -> str | None:
    return read_secret(_AI_ACCOUNT, _AI_VARIABLE)


def save_ai_key(key: str | None) -> None:
    save_secret(_AI_ACCOUNT, _AI_VARIABLE, key)
