import pytest
import time_machine

from tests.campaigns.rules.table import MONDAY


@pytest.fixture(autouse=True)
def time():
    """Time stands still unless a test moves it."""
    with time_machine.travel(MONDAY, tick=False) as traveller:
        yield traveller
