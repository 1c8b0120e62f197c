import pytest
from django.core.cache import cache


@pytest.fixture(autouse=True)
def _no_rate_limit_carried_over():
    cache.clear()
