import pytest

from tests.rosters.armies import TAG, TROOPER, Series

pytestmark = pytest.mark.django_db


def page(series, battle):
    return f"/campaigns/{series.slug}/battles/{battle}/"


def test_a_roll_that_is_sent_twice_is_made_once(client):
    series = Series()
    series.fight(a={TROOPER: "dead"})
    series.prepare("A", "upkeep")
    client.force_login(series.accounts["A"])
    form = {"type": "recover", "battle": 2, "model": TROOPER, "spent": 2, "version": 9}
    for _ in range(2):
        assert client.post(page(series, 2) + "preparation/", form).status_code == 302
    own = series.camp("A").preparation
    assert (len(own.rolls), own.spent) == (1, 2)


def test_a_refused_report_keeps_its_score_and_casualties(client):
    series = Series()
    client.force_login(series.accounts["A"])
    form = {"type": "report", "battle": 1, "result": "draw", "with_losses": 1}
    form |= {"victory_points-0": 6, "stolen-0": 9, f"fate-{TAG}": "dead"}
    text = client.post(page(series, 1), form).text
    assert "only 2 packs" in text
    assert 'value="6"' in text
    assert f'name="fate-{TAG}" value="dead" checked' in text


def test_casualties_can_be_entered_after_the_battle_is_settled(client):
    series = Series()
    series.fight()
    client.force_login(series.accounts["B"])
    assert 'value="enter_losses"' in client.get(page(series, 1)).text
    form = {"type": "enter_losses", "battle": 1, "with_losses": 1, f"fate-{TAG}": "dead"}
    client.post(page(series, 1), form)
    assert series.roster("B").casualties() == [TAG]


def test_an_organiser_moving_for_a_player_sees_no_army_list(client):
    series = Series()
    series.pick("A")
    client.force_login(series.organiser)
    for address in (page(series, 1), page(series, 1) + "preparation/"):
        response = client.get(address + "?as=1")
        assert response.status_code == 200
        assert "Lamplighter" not in response.text
    seen = client.get(f"/api/v1{page(series, 1)}preparation/?player=1").json()
    assert (seen["sides"][0]["army"], seen["fates_to_enter"]) == (None, [])


def test_the_page_says_when_the_defaults_fall(client):
    series = Series(schedule={"conquest": "PT2H", "combat": "PT6H"})
    series.fight()
    client.force_login(series.accounts["A"])
    text = client.get(page(series, 2) + "preparation/").text
    assert f'data-countdown="{series.game.clock.defaults_at.isoformat()}"' in text


def test_a_finished_series_takes_no_more_casualties(client):
    series = Series(battles=[[300, 300]] * 2)
    series.fight()
    series.fight()
    client.force_login(series.accounts["A"])
    assert "with_losses" not in client.get(page(series, 2)).text


def test_an_organiser_outside_the_battle_can_force_the_defaults(client):
    series = Series()
    series.fight(a={TROOPER: "dead"})
    client.force_login(series.organiser)
    address = page(series, 2) + "preparation/"
    assert "Take the defaults now" in client.get(address).text
    client.post(address, {"type": "force_defaults", "battle": 2})
    assert (series.step("A"), series.step("B")) == ("army", "army")


def test_the_api_gives_each_chance_before_points_are_spent(client):
    series = Series()
    series.fight(a={TROOPER: "dead"})
    series.prepare("A", "upkeep")
    client.force_login(series.accounts["A"])
    seen = client.get(f"/api/v1{page(series, 2)}preparation/").json()
    assert [odds["chance"] for odds in seen["choices"]["casualties"][0]["odds"]] == [25, 35, 45]
    assert seen["waiting_for"] == [1, 2]
