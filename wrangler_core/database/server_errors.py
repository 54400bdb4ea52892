"""What an ODBC error means, and what to do about it."""

import re

from wrangler_core.database.backend import State, Unusable
from wrangler_core.database.server_url import INSTALL_DRIVER, PASSWORD_VARIABLE

# The server's error numbers, in brackets, and the SQLSTATE are the same in every language. The first match wins.
_CAUSES: tuple[tuple[str, State, str], ...] = (
    (
        r"^IM00[23]|Can't open lib",
        "no_driver",
        f"its ODBC driver is not installed. {INSTALL_DRIVER}, or leave the driver out of the URL.",
    ),
    (
        r"^08001.*(certificate|\(-2146893019\)|\(-2146893022\))",
        "untrusted_certificate",
        "this computer does not trust the server's certificate. Ask IT to install one that it trusts. If you are sure "
        "of the server, choose to trust it in the connection settings, or add TrustServerCertificate=yes to the URL.",
    ),
    (
        r"\((4060|911)\)|database \".*\" does not exist",
        "no_database",
        "the server has no such database, or your login may not open it. Check the name, or ask an administrator to "
        "run `wrangler db create` or to give you a role in it.",
    ),
    (
        r"\(18452\)|SSPI",
        "sign_in",
        "the server does not accept your Windows account. Sign in to its domain, or use a SQL Server login.",
    ),
    (
        r"^28000|\(184(56|70|86|87|88)\)",
        "sign_in",
        "the server refused the sign-in. Check the user name and the password, which is saved from the connection "
        f"settings or by `wrangler db password`, or given in {PASSWORD_VARIABLE}. A Windows account needs a login.",
    ),
    (
        r"\((229|230|262|297|2760|5011|15151|15247)\)|permission denied",
        "no_right",
        "your login lacks a right. Browsing needs the role wrangler_reader, loading wrangler_operator, upgrading "
        "wrangler_administrator, and creating db_owner: ask an administrator. The server said: {said}",
    ),
    (
        r"\((1101|1105|1827|9002)\)",
        "unreachable",
        "it or its log is full (Express stops at 10 GB before version 2025). Nothing half-written was kept.",
    ),
    (
        r"\((515|547|2628|8152)\)",
        "damaged",
        "a column or a constraint refused a row, so nothing was kept. `wrangler db check` shows how the schema was "
        "changed. The server said: {said}",
    ),
    (
        r"\(1205\)",
        "unreachable",
        "it was in a deadlock with another program. Nothing half-written was kept: run again.",
    ),
    (
        r"^(08001|08004|HYT00)",
        "unreachable",
        "the server did not answer. Check its name and port, that it is running, and that no firewall is in the way. "
        "The driver said: {said}",
    ),
    (r"^08", "unreachable", "the connection was lost. Nothing half-written was kept: run again."),
)


def explain_odbc_error(name: str, error: BaseException, disconnected: bool = False) -> Unusable | None:
    text = " ".join(map(str, error.args))
    # The driver chains its reports, each behind the bracketed names of the layers that it passed through.
    said = re.sub(r"\[[^\]]*\] ?|\(SQL\w+\)", "", str(error.args[-1]).split("; [")[0]).strip()
    for pattern, state, advice in _CAUSES:
        if re.search(pattern, text, re.DOTALL) or (disconnected and pattern == _CAUSES[-1][0]):
            return Unusable(state, f"{name} cannot be used: {advice.format(said=said)}")
    return None
