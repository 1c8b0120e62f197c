import pytest
import time_machine

from tests.campaigns.notices.mail_server import MailServer
from tests.campaigns.notices.push_service import push_service
from tests.campaigns.rules.table import MONDAY


@pytest.fixture(autouse=True)
def time():
    with time_machine.travel(MONDAY, tick=False) as traveller:
        yield traveller


@pytest.fixture
def smtp(settings):
    server = MailServer()
    settings.MAIL_ENABLED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    server.start()
    yield server
    server.stop()


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with push_service(tmp_path, settings, monkeypatch) as server:
        yield server
