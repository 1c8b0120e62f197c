"""The manual's recipe for six teams on hexes, through the pages alone."""

from playwright.sync_api import expect

from campaigns.models import Campaign
from campaigns.selectors.situation import read
from tests.factories import account

RULE = "The whole team may re-roll one charge in each game."
TEAMS = ("Ash", "Birch", "Cedar", "Elm", "Fir", "Oak")
ARMIES = [f"{team} {rank}" for rank in ("Guard", "Rangers") for team in TEAMS]


def draw_the_map(organiser):
    page = organiser.page
    page.get_by_role("link", name="Maps", exact=True).click()
    organiser.press("Generate a map")
    page.get_by_label("Hexes").check()
    organiser.fill("Number of players", "6")
    organiser.press("Keep this map")
    organiser.press("Make your own sites")
    organiser.fill("Site name", "Relay")
    organiser.fill("Rule for both sides", "Nobody may hide.")
    organiser.fill("Support", "70")
    page.get_by_label("Radio mast").check()
    organiser.sees("Relay on Highfield", "#sample-sheet")
    organiser.looks("own-site")
    organiser.press("Save the site")
    organiser.press("Put them on sectors")
    organiser.tap("1")
    organiser.sees("Sector 1", "#choice")
    next_door = organiser.offered("neighbour")[0]
    page.get_by_label("Name", exact=True).fill("Saint’s Gate")
    organiser.fill("Special rule", RULE)
    organiser.looks("editor-note")
    organiser.tap(next_door)
    organiser.sees(f"Sector {next_door}", "#choice")
    page.locator("#choice").get_by_label("Site", exact=True).select_option(label="Relay")
    organiser.press("Start a campaign on this map")
    return next_door


def set_up(organiser, next_door):
    page = organiser.page
    organiser.fill("Campaign name", "Six banners")
    page.get_by_label("Team war").check()
    organiser.sees("The first turn ends")
    organiser.press("Create the campaign")
    for name in ARMIES:
        organiser.fill("Add a seat with no account", name)
        page.locator("#add-seat button").click()
        organiser.sees(name, "#seats .rows")
    organiser.press("Set the teams")
    page.locator("[name=count]").select_option("6")
    organiser.press("Split evenly")
    organiser.sees("Name of team 6")
    organiser.press("Save the teams")
    organiser.press("Enter a position from paper")
    for seat, sectors in enumerate(("1", next_door, "30", "40", "50", "60"), 1):
        page.locator(f"[name=sectors_{seat}]").fill(sectors)
    organiser.press("Save the position")
    organiser.press("Start the campaign")
    organiser.sees("End the turn now", "#clock")


def claim(organiser, left):
    organiser.sees(f"You have {left} sector", "#now")
    sector = organiser.offered("claim")[0]
    organiser.tap(sector)
    organiser.page.locator("#commit").get_by_role("button", name=f"Claim {sector}").click()
    return sector


def end_the_turn(organiser, home):
    organiser.page.goto(f"{home}desk/")
    organiser.press("End the turn now")
    organiser.page.locator("#content button.primary").click()
    organiser.sees("Run the game")


def test_six_teams_share_hexes_and_a_named_place_gives_its_whole_team_a_rule(person):
    organiser = person(account(is_organiser=True), width=1440)
    page = organiser.page
    next_door = draw_the_map(organiser)
    set_up(organiser, next_door)
    home = Campaign.objects.get().get_absolute_url()

    # The Ash Rangers hold nothing themselves: the Ash Guard won the named place.
    page.goto(f"{home}?as=7")
    organiser.tap("1")
    organiser.sees(RULE, "#choice")
    organiser.looks("named-place")
    organiser.tap(next_door)
    organiser.sees("Nobody may hide.", "#choice")
    organiser.press("Issue the challenge")
    organiser.press("Battle sheet and report")
    organiser.sees(f"Relay on {next_door}", "#sheet")
    attacker, defender = (page.locator("#at-the-table .pair > div").nth(n) for n in (0, 1))
    expect(attacker).to_contain_text("Ash Rangers")
    expect(attacker).to_contain_text(f"Saint’s Gate. {RULE}")
    expect(defender).to_contain_text("Relay. Nobody may hide.")
    expect(defender).not_to_contain_text(RULE)
    organiser.looks("team-sheet")
    page.locator("#report").get_by_label("Draw").check()
    organiser.press("Send the report")
    page.goto(f"{home}battles/1/?as=2")
    organiser.press("Confirm the result")
    end_the_turn(organiser, home)

    page.goto(f"{home}record/?as=1")
    page.locator("#record").get_by_label("Cedar Guard", exact=True).first.check()
    page.get_by_label("I won").check()
    page.get_by_label("It was a major win").check()
    organiser.press("Send the result")
    page.goto(f"{home}battles/2/?as=3")
    organiser.sees(RULE, "#at-the-table")
    organiser.press("Confirm the result")
    page.goto(f"{home}?as=1")
    claimed = {claim(organiser, left) for left in (2, 1)}
    # The page goes on to the next army with a claim, which its draw earned.
    organiser.sees("You are moving for Ash Rangers")
    end_the_turn(organiser, home)

    situation = read(Campaign.objects.get())
    assert situation.campaign.turn == 3
    assert len({player.team for player in situation.players.values()}) == 6
    assert len(claimed) == 2
    assert claimed <= situation.game.holdings(1) <= situation.game.realm(7)
