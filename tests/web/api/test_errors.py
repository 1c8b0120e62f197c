import pytest
from django.test import Client

from tests.campaigns.api.callers import Caller
from tests.factories import account

pytestmark = pytest.mark.django_db


@pytest.fixture
def caller():
    return Caller(account(is_organiser=True))


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("path", ["", "nothing/", "campaigns/a%00b/", "campaigns/x/nothing/"])
def test_an_unknown_route_is_a_json_404(method, path):
    reply = Client(enforce_csrf_checks=True).generic(method, f"/api/v1/{path}")
    assert (reply.status_code, reply.json()["code"]) == (404, "not_found")


def test_a_missing_slash_is_pointed_out(caller):
    assert "ends with a slash" in caller.do("POST", "campaigns", {}, 404)["detail"]


@pytest.mark.parametrize("method", ["DELETE", "OPTIONS", "TRACE", "INITIAL"])
@pytest.mark.parametrize("path", ["me/", "docs/", "campaigns/x/moves/"])
def test_a_wrong_method_is_a_405_that_lists_the_right_ones(method, path):
    reply = Caller().send(method, path)
    assert (reply.status_code, reply.json()["code"]) == (405, "method_not_allowed")
    assert reply["Allow"] in ("GET, HEAD", "POST")


def test_head_is_answered_like_get(caller):
    assert caller.send("HEAD", "me/").status_code == 200


def test_a_form_is_a_415(caller):
    reply = caller.client.post("/api/v1/campaigns/", {"name": "Autumn war"})
    assert (reply.status_code, reply.json()["code"]) == (415, "unsupported_media_type")


def test_a_charset_and_a_byte_order_mark_are_accepted(caller):
    body = '{"schedule": null}'.encode("utf-8-sig")
    kind = "application/json; charset=utf-8"
    assert caller.client.generic("POST", "/api/v1/forecast/", body, kind).status_code == 200


def test_the_reply_is_json_whatever_is_asked_for(caller):
    assert caller.get("me/?format=xml", Accept="text/html")["Content-Type"] == "application/json"


def test_an_oversized_body_is_a_413(caller, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1024
    assert caller.refused("POST", "campaigns/", {"name": "x" * 2000}) == (413, "too_large")


def test_a_body_nested_too_deeply_is_a_400(caller):
    body = b'{"map": {"ignored": ' + b"[" * 200_000
    assert caller.refused("POST", "campaigns/", body) == (400, "invalid_json")


def test_too_many_query_parameters_are_a_400(caller):
    assert caller.refused("GET", "public-campaigns/?" + "a=1&" * 20_000) == (400, "bad_request")


def test_a_fault_of_the_server_is_logged_and_answered_in_json(monkeypatch, caplog):
    monkeypatch.setattr("web.api.views.schema_document", lambda: 1 / 0)
    reply = Client(raise_request_exception=False).get("/api/v1/schema/")
    assert (reply.status_code, reply.json()["code"]) == (500, "server_error")
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
