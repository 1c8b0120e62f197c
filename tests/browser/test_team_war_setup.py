from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.factories import account


def test_an_organiser_chooses_a_team_war_and_splits_the_teams(person):
    organiser = person(account(is_organiser=True))
    page = organiser.page
    organiser.press("New campaign")
    organiser.fill("Campaign name", "Two banners")
    organiser.looks("new-campaign")
    page.get_by_text("House rules").click()
    page.locator("[name=rules-attrition]").select_option("full")
    page.get_by_label("Team war").check()
    organiser.sees("“Attrition” does not go with “Open play”", "#details")
    organiser.sees("The first turn ends")
    organiser.fill("For a draw", "0")
    organiser.looks("new-campaign-clash")
    page.locator("[name=rules-attrition]").select_option("off")
    expect(page.locator(".problem")).to_have_count(0)
    organiser.press("Create the campaign")
    for name in ("Lanterns", "Cinders", "Briars", "Vespers"):
        organiser.fill("Add a seat with no account", name)
        organiser.press("Add")
    organiser.looks("desk-without-teams")
    organiser.press("Set the teams")
    organiser.press("Split evenly")
    organiser.fill("Name of team 1", "North")
    page.get_by_label("Name of team 2").focus()
    organiser.sees("North", "#seat-1")
    organiser.looks("teams")
    organiser.press("Save the teams")
    organiser.press("Settings")
    page.get_by_label("Way of playing").select_option("sealed")
    organiser.sees("First conquest phase closes")
    organiser.looks("settings-sealed")
    page.get_by_label("Way of playing").select_option("open")
    organiser.sees("The first turn ends")
    organiser.press("Save")
    organiser.press("Start the campaign")
    organiser.sees("Deployment", "#clock")

    campaign = Campaign.objects.get()
    assert [player.team for player in campaign.players.all()] == ["North", "Bravo"] * 2
    assert campaign.options["claims"] == {"major_win": 2, "win": 1, "draw": 0, "loss": 0}
    page.goto(f"{campaign.get_absolute_url()}rules/")
    organiser.looks("team-war-rules")
