import pytest

from campaigns.forms.army import ArmyForm
from campaigns.services.organisers import add_organiser
from tests.factories import Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db


def test_three_people_who_join_at_once_with_the_preselected_colour_all_get_a_seat():
    club = Club(start=False, capacity=6)
    offered = ArmyForm(
        others=club.campaign.players.all(), with_team=False, with_colour=True
    ).initial
    told = []
    for name in "DEF":
        link, form = f"/join/{club.campaign.invitation}/", {"name": name, **offered}
        told.append(
            "so you have another" in words(visitor(account()).post(link, form, follow=True))
        )
    players = list(club.campaign.players.all())
    assert len({p.colour for p in players}) == len({p.emblem for p in players}) == 6
    assert (players[3].colour, told) == (offered["colour"], [False, True, True])


@pytest.mark.parametrize("ticked", [False, True])
@pytest.mark.parametrize(
    ("shown_on", "sent_to", "form"),
    [
        ("players/2/hand-over/", "players/2/hand-over/", {"do": "free"}),
        ("players/2/edit/", "players/2/remove/", {}),
        ("desk/", "desk/organisers/", {"remove": "deputy"}),
    ],
)
def test_sending_somebody_away_offers_to_replace_the_invitation(shown_on, sent_to, form, ticked):
    club = Club(start=False)
    add_organiser(club.campaign, club.organiser, account("deputy").username)
    organiser, base = visitor(club.organiser), f"/campaigns/{club.slug}/"
    link, version = f"/join/{club.campaign.invitation}/", club.campaign.version
    assert "replace the invitation link" in words(organiser.get(base + shown_on))
    organiser.post(base + sent_to, {**form, **({"new_invitation": 1} if ticked else {})})
    assert club.campaign.version == version + 1
    assert visitor(club.accounts["B"]).get(link).status_code in ((404,) if ticked else (200, 302))


def test_the_invitation_stays_if_the_removal_is_refused_or_a_player_asks():
    club = Club()
    base, token = f"/campaigns/{club.slug}/", club.campaign.invitation
    last = {"remove": club.organiser.username, "new_invitation": 1}
    visitor(club.organiser).post(base + "desk/organisers/", last)
    free = {"do": "free", "new_invitation": 1}
    visitor(club.accounts["B"]).post(base + "players/2/hand-over/", free)
    assert club.campaign.invitation == token
