import pytest
from django.core.cache import cache
from django.utils import translation

from scripts.compiling import compile_translations

compile_translations()


@pytest.fixture(autouse=True)
def _nothing_carried_over():
    """Neither a rate limit, nor the language that the last test's request left active."""
    cache.clear()
    translation.deactivate()
