from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.rosters.armies import TAG, TROOPER, AttritionClub, Series
from tests.rosters.exported_lists import INFINITY

pytestmark = pytest.mark.django_db

ROW = {"row": "0", "0-name": "Marshal", "0-points": "40", "0-traits": "lieutenant"}


def editor(client, club):
    client.force_login(club.accounts["A"])
    return f"/campaigns/{club.slug}/list/"


def test_a_bad_imported_row_is_named_and_kept_beside_what_was_typed(client):
    series = Series(frozen=False)
    file = SimpleUploadedFile("a.csv", b"Name,Points\nWeaver,lots\nWalker,80")
    page = client.post(editor(client, series), {**ROW, "do": "add", "file": file}).text
    assert "Row 2 of the import." in page
    assert 'value="lots"' in page
    assert [model.name for model in series.roster("A").models] == ["Marshal", "Walker"]


def test_a_list_with_a_fault_is_saved_but_not_offered_for_freezing(client):
    series = Series(frozen=False)
    page = client.post(editor(client, series), {**ROW, "0-points": "901", "do": "freeze"}).text
    assert "901 points is over the limit of 900." in page
    assert series.roster("A").models[0].points == 901


def test_a_draft_is_shown_only_to_its_player(client):
    series = Series(frozen=False)
    client.post(editor(client, series), ROW)
    api = f"/api/v1/campaigns/{series.slug}/players/1/list"
    assert client.get(f"{api}/").json()["faults"][0]["code"] == "no_commander"
    assert "Marshal" in client.get(f"{api}.csv").text
    for other in (series.accounts["B"], series.organiser):
        client.force_login(other)
        assert client.get(f"{api}/").json()["models"] == []
        assert "Marshal" not in client.get(f"{api}.csv").text
    assert client.get(f"/campaigns/{series.slug}/list/?as=1").status_code == 403


def test_a_new_season_can_start_from_the_last_list_which_stays_readable(client):
    club = AttritionClub({"turns_per_season": 2, "seasons": 2})
    before = club.roster("A")
    while club.campaign.phase != "season_break":
        club.organise("close_phase")
    client.post(editor(client, club), {"do": "last_season"})
    assert (club.roster("A").frozen, club.roster("A").commander) == (False, 1)
    assert [m.name for m in club.roster("A").models] == [m.name for m in before.models]
    client.force_login(club.accounts["B"])
    assert "Marshal" in client.get(f"/campaigns/{club.slug}/players/1/list/?season=1").text
    assert "Marshal" not in client.get(f"/campaigns/{club.slug}/players/1/list/").text


def test_only_an_organiser_corrects_casualties_and_strength_follows(client):
    series = Series()
    series.fight(a={TROOPER: "dead"})
    url = f"/campaigns/{series.slug}/players/1/list/?amend=1"
    form = {f"fate-{n}": "fit" for n in range(1, 10)} | {f"fate-{TAG}": "dead", "reason": "Slip"}
    client.force_login(series.accounts["A"])
    assert client.post(url, form).status_code == 403
    client.force_login(series.organiser)
    assert "What will change" in client.post(url, form).text
    form |= {"step": "confirm", "version": series.campaign.version}
    assert client.post(url, form).status_code == 302
    assert client.get(f"/api/v1/campaigns/{series.slug}/players/1/list/").json()["strength"] == [
        {"battle": None, "fit": 290, "recovered": 0, "casualties": 0, "lost": 0},
        {"battle": 1, "fit": 210, "recovered": 0, "casualties": 80, "lost": 0},
    ]


def test_the_api_turns_a_file_into_models_and_names_its_bad_rows(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("ann"))
    body = {"data": b64encode(b"Name,Points\nWeaver,lots\nWalker,80").decode()}
    reply = client.post("/api/v1/list-files/", body, "application/json").json()
    assert reply["models"] == [{"name": "Walker", "points": 80}]
    assert [bad["row"] for bad in reply["bad_rows"]] == [2]


def test_a_pasted_export_is_added_and_leaves_the_commander_alone(client):
    series = Series(frozen=False)
    client.post(editor(client, series), {**ROW, "commander": "0", "do": "add", "pasted": INFINITY})
    assert [model.points for model in series.roster("A").models] == [40, 38, 12, 12, 18, 71]
    assert series.roster("A").commander == 1
    reply = client.post("/api/v1/list-files/", {"text": INFINITY}, "application/json").json()
    assert (len(reply["models"]), reply["commander"]) == (5, 1)
