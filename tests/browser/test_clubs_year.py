from playwright.sync_api import expect

from tests.factories import Club

NIGHT = {"play": "open", "recorded_games": True}


def test_an_organiser_sets_counters_up_and_a_player_spends_them(person):
    club = Club(options=NIGHT, start=False)
    organiser, url = person(club.organiser), f"/campaigns/{club.slug}/"
    page = organiser.page
    page.goto(f"{url}desk/")
    organiser.press("Counters")
    organiser.fill("Counter name", "Gold")
    organiser.fill("At the start", "10")
    organiser.fill("For each sector", "2")
    organiser.fill("For each win", "5")
    page.get_by_label("Show it in the standings").first.check()
    page.locator("[name=counter1-name]").fill("Reputation")
    page.locator("[name=counter1-per_battle]").fill("1")
    page.locator("[name=counter1-start]").focus()
    organiser.sees("Each battle played gives 1.", "#beside")
    organiser.sees("Gold: 0 for playing, and 5 more for a win.", "#sample-sheet")
    organiser.looks("counters-form")
    organiser.press("Save the counters")
    club.organise("start")
    club.organise("record_game", sides=[[1], [2]], winner=0)
    club.organise("close_phase")

    ann = person(club.accounts["A"])
    ann.page.goto(url)
    ann.looks("counters-standings")
    ann.press("My army")
    ann.fill("Amount", "26")
    ann.fill("What for", "A cannon")
    ann.press("Spend")
    ann.sees("stands at 25")
    ann.fill("Amount", "20")
    ann.page.get_by_role("button", name="Spend").dblclick(no_wait_after=True)
    ann.sees("Gold 5", ".ledger")
    expect(ann.page.get_by_label("What for")).to_have_value("")
    ann.page.reload()
    ann.looks("counters-army")
    assert club.campaign.journal.filter(kind="adjust_counter").count() == 1

    page.goto(f"{url}desk/counters/")
    organiser.fill("Counter name", "")
    organiser.fill("Reason", "Too many sums")
    organiser.sees("armies hold some", "#losses")
    page.get_by_label("Remove it all the same").check()
    organiser.looks("counters-removal")
    organiser.press("Preview the change")
    organiser.sees("Gold: 5 → –")
    organiser.press("Confirm")
    assert list(club.campaign.options["counters"]) == ["reputation"]


def test_news_a_title_and_next_years_campaign(person):
    club = Club(options=NIGHT)
    club.organise("record_game", sides=[[1], [2]], winner=0)
    organiser, ann, url = (
        person(club.organiser),
        person(club.accounts["A"]),
        f"/campaigns/{club.slug}/",
    )
    ann.page.goto(url)
    organiser.page.goto(f"{url}desk/")
    organiser.looks("year-desk")
    organiser.press("News")
    organiser.fill("Your news", "The final is on **Thursday**.\nBring your best-painted unit.")
    organiser.press("Post the news")
    organiser.sees("The final is on Thursday.", ".news")
    expect(organiser.page.get_by_label("Your news")).to_have_value("")
    organiser.looks("news-form")
    ann.sees("The final is on Thursday.", ".news")
    ann.looks("news")
    ann.press("Dismiss")
    expect(ann.page.locator(".news")).to_have_count(0)

    club.organise("finish")
    organiser.page.goto(f"{url}players/1/")
    organiser.press("Give a title")
    organiser.fill("Title", "Best painted")
    organiser.press("Give the title")
    organiser.sees("Best painted", "#given")
    organiser.looks("titles-form")
    for name in ("projector", "chronicle"):
        organiser.page.goto(f"{url}{name}/")
        organiser.sees("Best painted", "#honours")
        organiser.looks(f"titles-{name}")

    organiser.page.goto(url)
    organiser.looks("finish")
    organiser.press("New campaign from this one")
    organiser.fill("Campaign name", "Spring war")
    organiser.page.get_by_label("Keep the same players").check()
    organiser.looks("again")
    organiser.press("Create the campaign")
    organiser.sees("Seats: 3 of 8")
    ann.page.goto("/accounts/")
    ann.sees("Best painted", "#career")
    ann.looks("career")
    ann.press("Spring war")
    ann.sees("Autumn war", "#sequels")
    ann.looks("sequel-lobby")
    ann.press("Leave this campaign")
    organiser.sees("Seats: 2 of 8")
