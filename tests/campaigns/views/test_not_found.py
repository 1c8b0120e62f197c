import re

import pytest

from tests.factories import PASSWORD, Club, account
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("page", ["", "players/1/?from=mail", "desk/"])
def test_a_private_page_offers_the_log_in_form_and_looks_like_an_unknown_one(page):
    club, client = Club(), visitor()
    address = f"/campaigns/{club.slug}/{page}"
    private, unknown = client.get(address), client.get(f"/campaigns/unknown/{page}")
    assert private.status_code == unknown.status_code == 404
    assert html(private).replace(club.slug, "unknown") == html(unknown)
    assert "Off the map" not in words(private)

    action, back = re.search(
        r'action="(/accounts/login/)">.*?name="next" value="(.*?)"', html(private), re.S
    ).groups()
    form = {"login": club.organiser.username, "password": PASSWORD, "next": back}
    arrived = client.post(action, form, follow=True)
    assert (arrived.status_code, arrived.redirect_chain) == (200, [(address, 302)])


def test_a_form_sent_after_the_session_ended_leads_back_to_the_campaign():
    reply = visitor().post("/campaigns/autumn-war/moves/")
    assert 'name="next" value="/campaigns/autumn-war/"' in html(reply)


def test_somebody_who_is_logged_in_is_not_asked_to_log_in():
    reply = visitor(account()).get(f"/campaigns/{Club().slug}/")
    assert "Off the map" in words(reply)
    assert 'type="password"' not in html(reply)
