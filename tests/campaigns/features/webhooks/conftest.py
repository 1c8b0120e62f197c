import pytest

from tests.campaigns.api.callers import within
from tests.campaigns.features.webhooks.mock_discord import mock_discord
from tests.factories import Club


@pytest.fixture
def channel(tmp_path, settings, monkeypatch):
    with mock_discord(tmp_path) as server:
        settings.WEBHOOK_HOSTS = [server.host]
        monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
        yield server


@pytest.fixture
def club(channel):
    club = Club()
    within(club, "organiser").do("PUT", "webhook/", {"address": channel.address})
    return club
