"""A stand-in for Discord."""

import json
from contextlib import contextmanager
from email import message_from_bytes
from types import SimpleNamespace

from tests.https_mock import Service, serving

TOKEN = "very-secret_token"


class Channel(Service):
    def do_POST(self):
        body, picture = self.body(), None
        if (kind := self.headers["Content-Type"]).startswith("multipart"):
            form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            body, picture = (part.get_payload(decode=True) for part in form.get_payload())
        self.server.calls.append(SimpleNamespace(**json.loads(body), path=self.path, png=picture))
        self.server.meanwhile()
        self.answer(200, {}, b"{}")


@contextmanager
def mock_discord(folder):
    with serving(Channel, folder) as server:
        server.meanwhile = lambda: None
        server.address = f"https://{server.host}/api/webhooks/123456/{TOKEN}"
        yield server
