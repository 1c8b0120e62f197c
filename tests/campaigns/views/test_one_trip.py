"""What the campaign's page asks for by script: a tapped sector's card, and a move's outcome."""

import re

import pytest
from django.test import Client

from tests.campaigns.views.test_campaign import CHALLENGE, seen, url
from tests.factories import Club
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db


def post(client, club, move, **headers):
    account = client.session.get("_auth_user_id", "visitor")
    headers = {"X-Live": "1", "X-Live-Page": url(club), "X-Account": account, **headers}
    return client.post(url(club, "moves/"), {**seen(club), **move}, headers=headers)


def tap(client, address, basis):
    return client.get(address, headers={"X-Live": "1", "X-Live-Basis": basis})


def test_a_move_is_answered_with_the_page_that_a_poll_would_then_find_unchanged():
    club = Club()
    a = visitor(club.accounts["A"])
    reply = post(a, club, CHALLENGE)
    assert (reply.status_code, reply["Content-Location"]) == (200, url(club))
    assert "Fight your battle" in words(reply)
    poll = {"X-Live": "1", "If-None-Match": reply.context["etag"]}
    assert a.get(url(club), headers=poll).status_code == 304


def test_a_refusal_is_in_the_answer_and_not_on_the_next_page_too():
    club = Club()
    a = visitor(club.accounts["A"])
    assert "moved on" in words(post(a, club, {**CHALLENGE, "turn": 9}))
    assert "moved on" not in words(a.get(url(club)))


def test_an_organiser_goes_on_to_the_next_seat_that_is_awaited():
    club = Club()
    reply = post(visitor(club.organiser), club, {**CHALLENGE, "player": 1})
    assert reply["Content-Location"] == url(club, "?as=3")
    assert "You are moving for C" in words(reply)


def test_a_redirect_to_any_other_page_is_left_to_the_script():
    club = Club(visibility="public")
    assert "/accounts/login/" in post(visitor(), club, CHALLENGE)["Content-Location"]
    reply = post(visitor(club.accounts["A"]), club, CHALLENGE, **{"X-Live-Page": "/inbox/"})
    assert (reply["Content-Location"], reply.text.strip()) == (url(club), "")


def test_a_script_needs_the_csrf_token_too():
    club, a = Club(), Client(enforce_csrf_checks=True)
    a.force_login(club.accounts["A"])
    assert post(a, club, CHALLENGE).status_code == 403


@pytest.mark.parametrize("start", [True, False])
def test_a_tap_leaves_out_only_what_no_tap_changes(start):
    club = Club(start=start)
    a = visitor(club.accounts["A"])
    first = a.get(url(club))
    lean, whole = (tap(a, url(club, "?sector=13"), b) for b in (first.context["basis"], "old"))
    assert "Standings" not in words(lean)
    parts = (
        r'<g id="realms".*?(?=<g id="marks")',
        r'<g id="pieces".*?(?=<g id="aim")',
        r'<form[^>]*id="target-from-list".*?</form>',
        r'<div class="overview".*',
    )
    left_out = re.compile("|".join(parts), re.DOTALL)
    assert left_out.findall(html(whole).split("</main>")[0]) == left_out.findall(
        html(first).split("</main>")[0]
    )
    assert left_out.sub("", html(lean)).split() == left_out.sub("", html(whole)).split()


def test_a_tap_after_somebodys_move_brings_the_whole_page():
    club = Club()
    c = visitor(club.accounts["C"])
    basis = c.get(url(club)).context["basis"]
    club.challenge()
    assert "A challenged B" in words(tap(c, url(club, "?sector=22"), basis))
