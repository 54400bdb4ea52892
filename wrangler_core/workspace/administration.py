"""Creating, checking, upgrading and copying databases."""

__all__: list[str] = []
