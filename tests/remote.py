"""People who use a real server over loopback, with a token and with a logged-in page."""

import json
from http.client import HTTPConnection
from urllib.parse import urlencode

from tests.processes import GIVE_UP_SECONDS

CSRF = "c" * 32


def keys_of(account):
    """For a site's own shell: what a `Caller` needs to be this account."""
    from django.test import Client
    from knox.models import AuthToken

    browser = Client()
    browser.force_login(account)
    session = browser.session.session_key
    return {"token": AuthToken.objects.create(account)[1], "session": session}


class Caller:
    def __init__(self, port, slug, token, session):
        self.port, self.slug, self.token = port, slug, token
        self.page = f"/campaigns/{slug}/"
        self.cookies = {"Cookie": f"sessionid={session}; csrftoken={CSRF}"}

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=GIVE_UP_SECONDS)

    def ask(self, method, path, body=None, headers=None):
        """The reply, with its body read into `text`."""
        connection = self.connect()
        try:
            connection.request(method, path, body, headers or {})
            reply = connection.getresponse()
            reply.text = reply.read().decode()
            return reply
        finally:
            connection.close()

    def move(self, kind, key="", **fields):
        headers = {
            "Authorization": f"Token {self.token}",
            "Content-Type": "application/json",
            "Idempotency-Key": key,
        }
        body = json.dumps({"type": kind, **fields})
        return self.ask("POST", f"/api/v1{self.page}moves/", body, headers)

    def submit(self, kind, **fields):
        body = urlencode({"type": kind, "csrfmiddlewaretoken": CSRF, **fields})
        headers = {**self.cookies, "Content-Type": "application/x-www-form-urlencoded"}
        return self.ask("POST", f"{self.page}moves/", body, headers)

    def look(self):
        return self.ask("GET", self.page, headers=self.cookies)
