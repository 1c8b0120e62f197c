"""A stand-in for a push service, and for the browsers that subscribe to it."""

import json
import secrets
from contextlib import contextmanager
from types import SimpleNamespace

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import jwt
from py_vapid.utils import b64urlencode

from tests.https_mock import Service, serving


class Browser:
    def __init__(self, service=None):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.service, self.path = service, f"/send/{secrets.token_hex(8)}?a=b"
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": b64urlencode(point), "auth": b64urlencode(self.secret)}
        self.endpoint = f"https://{service.host if service else 'push.invalid'}{self.path}"
        self.subscription = {"endpoint": self.endpoint, "expirationTime": None, "keys": self.keys}

    def subscribe(self, client, **headers):
        form = {"endpoint": self.endpoint, **self.keys}
        return client.post("/accounts/devices/", form, headers=headers, follow=True)

    def collect(self):
        """What has been posted for it since the last call, with signatures checked, decrypted."""
        own = [call for call in self.service.calls if call.path == self.path]
        self.service.calls = [call for call in self.service.calls if call not in own]
        return [self._open(call) for call in own]

    def _open(self, call):
        scheme, given = call.headers["Authorization"].split()
        signed = dict(part.split("=") for part in given.split(","))
        assert (scheme, call.headers["Content-Encoding"]) == ("vapid", "aes128gcm")
        assert len(call.body) <= 4096
        claims = jwt.decode(signed["t"], signed["k"])
        assert claims["aud"] == f"https://{self.service.host}"
        data = http_ece.decrypt(call.body, private_key=self.key, auth_secret=self.secret).decode()
        sent = {"headers": call.headers, "claims": claims, "key": signed["k"], "data": data}
        return SimpleNamespace(**json.loads(data), **sent)


class PushService(Service):
    def do_POST(self):
        call = SimpleNamespace(path=self.path, headers=self.headers, body=self.body())
        self.server.calls.append(call)
        self.answer(201, {}, b"")


@contextmanager
def push_service(folder, settings, monkeypatch):
    with serving(PushService, folder) as server:
        settings.PUSH_HOSTS = [server.host]
        monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
        yield server
