from playwright.sync_api import expect

from accounts.models import OwnerLink
from campaigns.models import Campaign
from tests.factories import PASSWORD


def join(player, link, username, army):
    player.page.goto(link)
    player.looks("join-account")
    player.fill("Username", username)
    player.fill("Password", PASSWORD)
    player.press("Create my account")
    player.fill("Army name", army)
    player.fill("Warlord", f"{username.title()} the Bold")
    player.looks("join-army")
    player.press("Join the campaign")
    player.sees(f"You command {army}")


def deploy(player, count):
    player.sees("Your pick", "#now")
    for picked in range(1, count + 1):
        player.tap(player.offered("free")[0])
        player.sees(f"Picked: {picked} of {count}")
    player.looks(f"pick-{count}")
    player.press("Deploy here")


def test_a_club_plays_from_sign_up_to_a_season_advanced_in_the_admin(person):
    owner, anne, bruno = person(width=1440), person(), person()
    owner.page.goto(f"/setup/{OwnerLink.objects.create().token}/")
    owner.fill("Username", "odile")
    owner.fill("Password", PASSWORD)
    owner.looks("owner")
    owner.press("Create the owner’s account")

    owner.fill("Campaign name", "Guerre d’hiver")
    owner.fill("Number of players", "2")
    owner.page.get_by_text("House rules").click()
    owner.sees("Sectors: 22")
    owner.fill("Turns in a season", "1")
    owner.page.get_by_label("Draws of the order").select_option("listed")
    expect(owner.page.locator(".dates tbody tr")).to_have_count(4)
    owner.looks("create")
    owner.press("Create the campaign")
    link = owner.page.locator("#to-copy").input_value()

    join(anne, link, "anne", "Les Lanternes")
    join(bruno, link, "bruno", "Iron Tide")
    owner.sees("Seats: 2 of 2")
    owner.looks("desk-lobby")
    owner.press("Start the campaign")

    for player, count in ((anne, 3), (bruno, 3), (bruno, 2), (anne, 2)):
        deploy(player, count)

    anne.sees("Your go", "#now")
    campaign = Campaign.objects.get()
    theirs = list(campaign.sectors.filter(owner=2).values_list("key", flat=True))
    target = (anne.offered("enemy") or theirs)[0]
    anne.tap(target)
    anne.sees("Defender", "#choice")
    anne.press("Issue the challenge")
    anne.press("Battle sheet and report")
    anne.page.get_by_role("radio", name="Les Lanternes").check()
    anne.fill("How did it go?", "We held the *ridge* <b>all day</b>.")
    anne.looks("battle-report")
    anne.press("Send the report")

    bruno.sees("A report to confirm", "#now")
    bruno.press("Confirm or dispute")
    bruno.sees("We held the ridge <b>all day</b>.")
    bruno.looks("battle-confirm")
    bruno.press("Confirm the result")
    bruno.press("Back to the map")
    bruno.sees("Season 1 is over")
    assert campaign.sectors.get(key=target).owner == 1

    owner.press("Admin")
    owner.press("Advance the season")
    owner.press("Yes, advance the season")
    bruno.sees("Season 2 of 4")
    bruno.sees("Your go", "#now")
    for name in ("journal", "rules", "players/1"):
        bruno.page.goto(f"{campaign.get_absolute_url()}{name}/")
        bruno.looks(name.split("/")[0])
