"""Browsers that have come in by a personal link."""

from campaigns.features.seat_links.service import make_link
from tests.campaigns.api.callers import within
from tests.visitors import visitor


def link_to(club, number=1, maker=None):
    return f"/play/{make_link(club.campaign, maker or club.organiser, number).token}/"


def phone(link, client=None):
    client = client or visitor()
    assert client.post(link).status_code == 302
    return client


def calling(club, client):
    """The campaign's API, with this browser's session."""
    caller = within(club)
    caller.client = client
    return caller
