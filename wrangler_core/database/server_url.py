"""Naming a SQL Server database: its URL, its ODBC driver, and where its password is kept."""

import re
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Self

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from wrangler_core.database.backend import Unusable
from wrangler_core.values.problems import UsageError
from wrangler_core.values.secrets import read_secret, save_secret

LOCALDB = r"(localdb)\MSSQLLocalDB"
PASSWORD_VARIABLE = "WRANGLER_DB_PASSWORD"
INSTALL_DRIVER = 'Install "Microsoft ODBC Driver 18 for SQL Server"'

_DIALECT = "mssql+pyodbc"
_FORM = f"a file path, or a URL such as {_DIALECT}://server/database or {_DIALECT}://user@server/database"
_ODBC_PAIR = re.compile(r"\s*([^=;]+?)\s*=\s*(?:\{((?:[^}]|\}\})*)\}|([^;]*))\s*(?:;|$)")
_URL_PARTS = {"server": "host", "database": "database", "uid": "username", "pwd": "password", "password": "password"}
_TRUST = "trustservercertificate"


@dataclass(frozen=True)
class ServerConnection:
    server: str
    """`host`, `host,port`, `host\\instance` or `LOCALDB`."""
    database: str
    user: str | None = None
    """None signs in with the person's Windows account."""
    driver: str | None = None
    """None takes the best that is installed."""
    trust_certificate: bool = False

    @property
    def url(self) -> str:
        host, _, port = (part.strip() for part in self.server.removeprefix("tcp:").partition(","))
        if not host or not self.database or (port and not port.isdecimal()):
            raise UsageError("Name the server (host, host,1433 or host\\instance) and the database.")
        options = {"driver": self.driver, "TrustServerCertificate": "yes" if self.trust_certificate else None}
        query = {name: value for name, value in options.items() if value}
        return str(URL.create(_DIALECT, self.user or None, None, host, int(port or 0) or None, self.database, query))

    @classmethod
    def from_url(cls, target: str) -> Self | None:
        """None for a SQLite file."""
        if not (url := server_url(target)):
            return None
        trusted = str(url.query.get(_TRUST)).lower() in ("yes", "true")
        return cls(
            server_name(url), url.database or "", url.username, str(url.query.get("driver", "")) or None, trusted
        )


def server_url(target: str) -> URL | None:
    """`target` with its ODBC keywords in lower case and any password in one place. None for a SQLite file.

    No message here repeats `target`, which may hold a password.
    """
    scheme, is_url, _ = target.strip().partition("://")
    if scheme.startswith("sqlite") or not (is_url or re.search(r"(^|;)\s*(server|pwd)\s*=", target, re.IGNORECASE)):
        return None
    if scheme not in ("mssql", _DIALECT):
        raise UsageError(f"The database must be {_FORM}.")
    try:
        url = make_url(target.strip())
    except (ArgumentError, ValueError):
        raise UsageError(f"The database's URL cannot be read. It must be {_FORM}.") from None
    if "@" in f"{url.host}{url.database}":
        raise UsageError(f"Write an @ in a password as %40, or give the password in {PASSWORD_VARIABLE}.")
    options = {name.lower(): values[-1] for name, values in url.normalized_query.items()}
    for name, braced, plain in _ODBC_PAIR.findall(options.pop("odbc_connect", "")):
        options[name.lower()] = braced.replace("}}", "}") or plain.strip()
    parts = {part: options.pop(name) for name, part in _URL_PARTS.items() if name in options}
    return url.set(_DIALECT, query=options, port=url.port, **parts)


def server_name(url: URL) -> str:
    return f"{url.host},{url.port}" if url.port else url.host or str(url.query.get("dsn", ""))


def saved_password(url: URL) -> str | None:
    return read_secret(_account(url), PASSWORD_VARIABLE) if url.username else None


def save_password(target: str, password: str | None) -> None:
    """Keep the password of a URL's user in the system's keyring. None forgets it."""
    if not (url := server_url(target)) or not url.username:
        raise UsageError(f"Only a URL that names a user has a password, as in {_DIALECT}://user@server/database.")
    save_secret(_account(url), PASSWORD_VARIABLE, password)


def move_password_to_keyring(target: str) -> str:
    """`target` as it may be written to a file."""
    if not (url := server_url(target)) or not url.password:
        return target
    save_password(target, url.password)
    return str(URL.create(_DIALECT, url.username, None, url.host, url.port, url.database, url.query))


def _account(url: URL) -> str:
    return f"{url.username}@{server_name(url)}".lower()


def odbc() -> Any:
    try:
        pyodbc: Any = import_module("pyodbc")
    except ImportError as error:
        raise Unusable("no_driver", f"ODBC is not installed. {INSTALL_DRIVER}, which brings it.") from error
    # SQLAlchemy pools. A session that lingered in the driver's pool too would keep its locks.
    pyodbc.pooling = False
    return pyodbc


def installed_drivers() -> list[str]:
    """Best first. The "SQL Server" driver that comes with Windows is left out: it predates DATE and NVARCHAR(MAX)."""
    try:
        names: list[str] = odbc().drivers()
    except Unusable:
        return []
    microsoft = [name for name in names if re.fullmatch(r"ODBC Driver \d\d for SQL Server", name)]
    return sorted(microsoft, reverse=True) + [name for name in names if "FreeTDS" in name]
