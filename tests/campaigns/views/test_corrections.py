import pytest

from tests.factories import Club
from tests.rosters.armies import TROOPER, Series
from tests.visitors import visitor

pytestmark = pytest.mark.django_db


def send(club, query, **form):
    address = f"/campaigns/{club.slug}/desk/corrections/?what={query}"
    return visitor(club.organiser).post(address, {"reason": "A slip", **form})


def confirm(club, query, **form):
    return send(club, query, **{"step": "confirm", "version": club.campaign.version, **form})


def after_a_victory():
    club = Club()
    club.challenge()
    club.organise("close_phase")
    club.organise("rule", battle=1, result="attacker", reason="Seen")
    assert club.situation.state.owners["13"] == 1
    return club


@pytest.mark.parametrize(
    ("what", "form", "line"),
    [
        ("reassign", {"sector": "13", "to": 1}, "B → A"),
        ("site", {"sector": "1", "site": "bastion"}, "free → free (Bastion)"),
        ("border", {"sector": "1", "other": "23", "change": "add"}, "gains a border with 23"),
        ("award", {"to": 2, "points": 3}, "Points for B: +3"),
        ("options", {"rules-points_per_win": 7}, "House rules changed: Points for a win."),
    ],
)
def test_a_correction_is_previewed_without_writing_and_applies_once(what, form, line):
    club = Club()
    before, version = club.situation.state, club.campaign.version
    address = f"/campaigns/{club.slug}/desk/corrections/?what={what}"
    assert visitor(club.organiser).get(address).status_code == 200
    assert line in send(club, what, **form).text
    assert (club.situation.state, club.campaign.version) == (before, version)
    for _ in range(2):
        assert confirm(club, what, version=version, **form).status_code == 302
    assert club.campaign.version == version + 1


def test_a_confirmation_is_previewed_afresh_if_the_campaign_has_moved_on():
    club = Club()
    version = club.campaign.version
    club.challenge()
    page = confirm(club, "award", to=1, points=2, version=version).text
    assert "has moved on" in page
    assert f'name="version" value="{version + 1}"' in page
    assert club.situation.state.seats[1].awarded == 0


@pytest.mark.parametrize(("choice", "owner"), [("keep", 3), ("transfer", 2)])
def test_the_organiser_chooses_when_the_sector_has_changed_hands(choice, owner):
    club = after_a_victory()
    club.organise("reassign", sector="13", to=3, reason="A gift")
    assert "now held by C" in send(club, "result&battle=1", result="void").text
    confirm(club, "result&battle=1", result="void", if_changed_hands=choice)
    assert club.situation.state.owners["13"] == owner


def test_a_rewinds_preview_does_not_depend_on_standing_orders():
    previews = []
    for orders in ([], [{"type": "alert"}]):
        club = Club()
        club.play("B", "plan", orders=orders)
        club.organise("pause")
        club.organise("finish")
        previews.append(send(club, "rewind", to=club.campaign.version - 2).context["changes"])
    assert previews[0] == previews[1]
    assert "Phase: Finished → Conquest phase" in previews[0].phase


def test_a_rewind_lists_the_orders_seen_and_strikes_out_its_battles():
    club = Club()
    club.play("C", "plan", orders=[{"type": "alert"}])
    version = club.campaign.version
    club.challenge()
    seen = send(club, "rewind", to=version).context["changes"].seen
    assert seen == ["C went on alert. (Standing order.)"]
    confirm(club, "rewind", to=version)
    page = visitor(club.accounts["A"]).get(f"/campaigns/{club.slug}/journal/").text
    assert '<s class="muted">A challenged B' in page
    assert "/battles/1/" not in page
    assert "Rewind to here" not in page


def test_a_finished_series_is_rewound_with_its_casualties():
    series = Series(battles=[[300, 300]] * 2)
    version = series.campaign.version
    series.fight(a={TROOPER: "dead"})
    series.organise("finish")
    assert send(series, "rewind", to=version).context["changes"].casualties
    assert send(series, "reassign").status_code == 404
    assert "?amend=1" in send(series, "result&battle=1").text
    confirm(series, "rewind", to=version)
    assert series.campaign.phase == "combat"


def test_the_api_previews_and_holds_a_move_to_the_version_previewed():
    club = after_a_victory()
    client, base = visitor(club.organiser), f"/api/v1/campaigns/{club.slug}/"
    move = {"type": "rule", "battle": 1, "result": "void", "reason": "A slip"}
    found = client.post(f"{base}corrections/preview/", move, "application/json").json()
    assert found["marked"] == ["13"]
    statuses = [
        client.post(f"{base}moves/?version={found['version']}", move, "application/json")
        for _ in range(2)
    ]
    assert [answer.status_code for answer in statuses] == [200, 409]


def test_an_amendment_shows_the_victory_points_and_takes_new_ones():
    series, home = Series(), "result&battle=1"
    series.fight(points=(7, 3))
    organiser, at = visitor(series.organiser), f"/campaigns/{series.slug}/"
    assert 'value="7"' in organiser.get(f"{at}desk/corrections/?what={home}").text
    form = {"result": "attacker", "victory_points-0": 6, "victory_points-1": "many"}
    refused = send(series, home, **form).text
    assert "is not a whole number" in refused and 'value="6"' in refused
    form["victory_points-1"] = 4
    assert "Victory points: 7 → 6" in send(series, home, **form).text
    confirm(series, home, **form)
    assert "6 victory points" in organiser.get(f"{at}battles/1/").text
    assert "(6–4)" in organiser.get(f"{at}journal/").text
