from datetime import timedelta

import pytest
from django.test import Client
from knox.models import AuthToken

from tests.campaigns.api.callers import Caller
from tests.factories import account

pytestmark = pytest.mark.django_db


def test_me_is_the_tokens_account():
    user = account("ada", is_organiser=True)
    me = Caller(user).read("me/")
    assert me == {"id": user.pk, "username": "ada", "is_organiser": True, "is_owner": False}


@pytest.mark.parametrize("header", ["", "Token", "Token a b", "Token wrong", "Token \xff\x00"])
def test_a_missing_or_bad_token_is_a_401(header):
    reply = Caller().get("me/", Authorization=header)
    assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Token")


def test_an_expired_token_is_refused():
    _, token = AuthToken.objects.create(account(), expiry=timedelta(seconds=-1))
    assert Caller().get("me/", Authorization=f"Token {token}").status_code == 401


def test_the_token_of_a_disabled_account_is_refused():
    assert Caller(account(is_active=False)).get("me/").status_code == 401


def test_a_session_reads_freely_but_needs_the_csrf_token_to_write():
    client = Client(enforce_csrf_checks=True)
    client.force_login(account())
    client.cookies["csrftoken"] = token = "a" * 32

    def post(**headers):
        body = {"schedule": None}
        return client.post("/api/v1/forecast/", body, "application/json", headers=headers)

    assert client.get("/api/v1/me/").status_code == 200
    assert (post().status_code, post().json()["code"]) == (403, "csrf_failed")
    assert post(X_CSRFToken=token, Origin="https://elsewhere.example").status_code == 403
    assert post(X_CSRFToken=token).status_code == 200


def test_a_token_needs_no_csrf_token():
    caller = Caller(account())
    caller.client.handler.enforce_csrf_checks = True
    caller.do("POST", "forecast/", {"schedule": None})
