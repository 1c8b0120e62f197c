from campaigns.models import Campaign
from tests.factories import account
from tests.rosters.armies import TAG, TROOPER, Series


def test_a_player_creates_a_series_from_the_home_page(person):
    founder = person(account())
    founder.press("New series for two")
    founder.fill("Series name", "The Ashfall feud")
    founder.fill("Each battle’s size", "300, 300/250")
    founder.page.keyboard.press("Tab")
    founder.sees("450", "#outlook")
    founder.fill("Your army’s name", "Lantern Guard")
    founder.looks("series-create")
    founder.press("Create the series")
    founder.sees("Invite your opponent")
    founder.looks("series-lobby")
    assert Campaign.objects.get().time_zone == "Europe/Paris"


def test_a_series_page_shows_the_score_and_what_to_do(person):
    series = Series(schedule={"conquest": "P7D", "combat": "P7D"})
    series.fight(a={TROOPER: "dead"}, b={TAG: "dead", TROOPER: "dead"})
    series.fight(result="defender", points=(4, 6))
    player = person(series.accounts["A"])
    player.press("Border raids")
    player.sees("11 : 9", "#score")
    player.sees("Prepare your battle", "#now")
    player.looks("series-page")
    player.press("Rules")
    player.sees("Covert actions")
    player.looks("series-rules")
