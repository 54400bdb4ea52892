"""JSON, for what is stored in a column or printed for a script."""

from typing import Any

import msgspec


def to_json(value: Any) -> str:
    return msgspec.json.encode(value, enc_hook=str).decode()


def from_json(text: str | bytes) -> Any:
    return msgspec.json.decode(text)
