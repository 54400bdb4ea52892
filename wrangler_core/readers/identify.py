"""What a file really is, whatever its name says."""

import re

from wrangler_core.values.resources import resource_toml

_START = 4096


def what_it_is(path: str, named_as: str | None = None) -> str | None:
    """Words that complete "it is ...". None when its start is unknown, or suits the kind that it is `named_as`."""
    with open(path, "rb") as stream:
        start = stream.read(_START).decode("latin-1")
    for signature in resource_toml("signatures.toml")["signatures"]:
        if re.match(signature["start"], start):
            return None if named_as in signature.get("kinds", ()) else str(signature["is"])
    return None
