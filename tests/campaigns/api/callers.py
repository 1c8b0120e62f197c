"""Calling the API as somebody. Every reply is checked against the published schema on the way."""

import json
import re
from contextlib import contextmanager
from functools import cache

from django.apps import apps
from django.test import Client
from jsonschema import Draft202012Validator
from knox.models import AuthToken

from web.api.views import schema_document

ROOT = "/api/v1/"


class Caller:
    """Sends a token for an account, or nothing. Paths are relative to `base`."""

    def __init__(self, account=None, base=""):
        self.base = ROOT + base
        token = account and AuthToken.objects.create(account)[1]
        self.client = Client(headers={"Authorization": f"Token {token}"} if token else {})

    def send(self, method, path="", body=None, **headers):
        """`body` is sent as it is if it is bytes, and otherwise as JSON."""
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        path = path if path.startswith(ROOT) else self.base + path
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        reply = self.client.generic(method, path, data, "application/json", headers=headers)
        check_against_schema(method, reply)
        return reply

    def get(self, path="", **headers):
        return self.send("GET", path, **headers)

    def read(self, path=""):
        return self.do("GET", path)

    def do(self, method, path="", body=None, status=200):
        reply = self.send(method, path, body)
        assert reply.status_code == status, reply.content
        return reply.json() if reply.content else None

    def move(self, kind, **fields):
        return self.do("POST", "moves/", {"type": kind, **fields})

    def refused(self, method, path="", body=None):
        """The status and code of a request that must change nothing."""
        with nothing_changes():
            reply = self.send(method, path, body)
        return reply.status_code, reply.json().get("code")


def within(club, who=None):
    """A caller under the club's campaign: a player's name, "organiser", an account or nobody."""
    account = {**club.accounts, "organiser": club.organiser}.get(who, who)
    return Caller(account, f"campaigns/{club.slug}/")


@contextmanager
def nothing_changes():
    def rows():
        models = apps.get_app_config("campaigns").get_models(include_auto_created=True)
        return [list(model.objects.order_by("pk").values_list()) for model in models]

    before = rows()
    yield
    assert rows() == before


def check_against_schema(method, reply):
    if reply.status_code >= 400:
        assert reply.status_code < 500
        assert {key: type(v) for key, v in reply.json().items()} == {"code": str, "detail": str}
    elif method != "HEAD" and reply.resolver_match.url_name != "docs":
        path = "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", reply.resolver_match.route)
        if reply.has_header("Content-Disposition") and "json" not in reply["Content-Type"]:
            described = schema_document()["paths"][path]["get"]["responses"]["200"]
            assert reply["Content-Type"] in described["content"]
        elif validator := _validator(path, method.lower(), str(reply.status_code)):
            validator.validate(reply.json())
        else:
            assert reply.content == b""


@cache
def _validator(path, method, status):
    document = schema_document()
    content = document["paths"][path][method]["responses"][status].get("content")
    return content and Draft202012Validator(
        {**content["application/json"]["schema"], "components": document["components"]}
    )
