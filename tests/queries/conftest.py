from tests.catalog.conftest import opened, share
from tests.landing.conftest import landing

__all__ = ["landing", "opened", "share"]
