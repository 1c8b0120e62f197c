import pytest
from django.template.loader import render_to_string
from django.test import Client, RequestFactory

from tests.factories import account
from tests.visitors import visitor, words
from web.outage import server_error


def is_ours(reply, status, heading):
    assert reply.status_code == status
    assert heading in words(reply)
    assert "Back to the campaigns" in words(reply)


@pytest.mark.django_db
def test_each_refusal_is_a_page_of_ours_with_a_way_back(client):
    is_ours(client.get("/", headers={"Host": "no host"}), 400, "could not be read")
    is_ours(visitor(account()).get("/maps/"), 403, "Not yours to do")
    is_ours(Client(enforce_csrf_checks=True).post("/accounts/login/"), 403, "form has expired")
    is_ours(client.get("/nowhere/"), 404, "Off the map")
    is_ours(client.post("/accounts/login/", {"login": "a" * 300_000}), 413, "too large")


@pytest.mark.django_db
def test_a_wrong_method_is_explained_and_names_the_right_one(client):
    reply = client.get("/language/")
    is_ours(reply, 405, "cannot be done from here")
    assert reply["Allow"] == "POST"


def test_the_pages_for_a_fault_need_no_database():
    # Without the `django_db` mark, any query fails the test.
    is_ours(server_error(RequestFactory().get("/")), 500, "Something went wrong")
    assert "Back in a moment" in render_to_string("503.html")
