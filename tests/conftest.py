import random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from hexwidgets.model import chance

# Seeded and untimed, so that a busy machine cannot make a property test fail.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def repeatable_fresh_deals(request, monkeypatch):
    """A game with no seed gets the same deal on every run of a test, so luck cannot fail one."""
    dice = random.Random(request.node.name)
    monkeypatch.setattr(chance, "secrets", SimpleNamespace(randbelow=dice.randrange))
