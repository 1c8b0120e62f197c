from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.cache import cache
from django.utils import translation

from rulekit import capped
from scripts.compiling import compile_translations

compile_translations()


@pytest.fixture(autouse=True)
def _nothing_carried_over():
    """Neither a rate limit, nor the language that the last test's request left active."""
    cache.clear()
    translation.deactivate()


@pytest.fixture(scope="session", autouse=True)
def _lots():
    """Dice and generated maps take their seeds from here, so that a test plays out one way."""
    lots = Random(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("atlas.forms.secrets", SimpleNamespace(randbelow=lots.randrange))
        for model in ("campaigns.Campaign", "missions.Table", "missions.Tournament"):
            seed = apps.get_model(model)._meta.get_field("seed")
            patch.setattr(seed, "get_default", lambda: lots.randbytes(11).hex())
        yield lots


@pytest.fixture(autouse=True)
def _same_lots_whatever_ran_before(_lots):
    _lots.seed(1)
    yield
    # For the next module's own fixtures.
    _lots.seed(0)


@pytest.fixture
def no_child_processes(monkeypatch):
    """For a test of hundreds of pictures, which would spend its time starting Python."""
    monkeypatch.setenv(capped.INSIDE, "1")
