import pytest

from salient.hosting import stored
from salient.models import StoredSettings
from tests.factories import account


@pytest.fixture
def owner(db, settings, tmp_path):
    """Whatever they store is lifted from the settings afterwards."""
    settings.DATA_DIR = tmp_path
    yield account("olga", is_superuser=True)
    stored.apply(StoredSettings())
