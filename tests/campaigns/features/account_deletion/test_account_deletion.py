import pytest
from knox.models import AuthToken

from accounts.models import User
from atlas import services as library
from atlas.models import LibraryMap
from campaigns.features.account_deletion import selector as personal_data
from mapgraph.generators.hexes import hex_map
from missions.selectors.catalogue import find_missions
from missions.services import own
from missions.writing import Draft
from tests.factories import Club, account
from tests.rosters.armies import COMMANDER, TAG, Series
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

# What outlives an account, without it. Every other relation must cascade.
STAYS = {
    "campaigns.CallUp.by",
    "campaigns.JournalEntry.actor",
    "campaigns.Player.account",
    "missions.OwnMission.owner",
    "missions.Tournament.umpire",
}


def leave(person):
    body = {"username": person.username}
    return visitor(person).post("/api/v1/me/deletion/", body, "application/json")


def test_every_relation_to_an_account_is_downloaded_and_has_a_fate():
    fates = {
        f"{field.related_model._meta.label}.{field.field.name}": field.on_delete.__name__
        for field in User._meta.get_fields(include_hidden=True)
        if field.auto_created and (field.one_to_many or field.one_to_one)
    }
    handled = {*personal_data.RELATIONS, personal_data.SEATS}
    assert fates == {name: "SET_NULL" if name in STAYS else "CASCADE" for name in handled}


def test_every_field_of_an_account_is_downloaded_but_its_password():
    stored = {field.name for field in User._meta.fields}
    assert stored - set(personal_data.ACCOUNT.split()) == {"id", "password"}


def test_the_download_has_ones_own_secrets_and_no_credentials():
    series = Series()
    series.pick("A", [COMMANDER, TAG])
    person = series.accounts["A"]
    token, _key = AuthToken.objects.create(person)
    reply = visitor(person).get("/accounts/data.json")
    assert "attachment" in reply["Content-Disposition"]
    (seat,) = reply.json()["seats"]
    assert set(seat["preparations"][0]["army"]) == {COMMANDER, TAG}
    assert len(reply.json()["api_tokens"]) == 1
    for secret in (person.password, token.digest, series.campaign.seed):
        assert secret not in reply.content.decode()
    rivals = visitor(series.accounts["B"]).get("/api/v1/me/data/").json()
    assert not rivals["seats"][0]["preparations"][0]["army"]


def test_a_player_confirms_and_leaves_a_seat_that_plays_on():
    club = Club()
    person = club.accounts["A"]
    browser = visitor(person)
    assert "A will stay in Autumn war" in words(browser.get("/accounts/delete/"))
    assert "not your username" in words(browser.post("/accounts/delete/", {"username": "B"}))
    reply = browser.post("/accounts/delete/", {"username": person.username}, follow=True)
    assert "Your account is deleted" in words(reply)
    assert not User.objects.filter(pk=person.pk).exists()
    assert club.campaign.players.get(number=1).account is None
    assert club.organise("pass", player=1).campaign.to_move == 2


def test_the_last_organiser_is_told_what_to_do_and_their_missions_outlive_them():
    club = Club()
    library.keep(club.organiser, hex_map(2, seed=1), "Mine")
    mission = own.write(club.organiser, Draft(name="Ambush"))
    assert visitor(club.organiser).get("/api/v1/me/data/").json()["maps"][0]["name"] == "Mine"
    refused = leave(club.organiser)
    assert (refused.status_code, refused.json()["code"]) == (409, "last_organiser")
    assert "add another organiser" in refused.json()["detail"]
    club.campaign.organisers.add(club.accounts["B"])
    assert leave(club.organiser).status_code == 204
    assert not LibraryMap.objects.exists()
    assert find_missions([mission.slug])[mission.slug].name == "Ambush"
    assert visitor(club.accounts["A"]).get(f"/campaigns/{club.slug}/").status_code == 200
    assert leave(club.accounts["B"]).status_code == 409


def test_the_last_owner_cannot_leave():
    first, second = account(is_superuser=True), account(is_superuser=True)
    account(is_superuser=True, is_active=False)
    assert leave(first).status_code == 204
    assert leave(second).json()["code"] == "last_owner"
