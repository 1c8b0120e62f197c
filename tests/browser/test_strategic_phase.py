from playwright.sync_api import expect

from tests.rosters.armies import DOCTOR, HOUND, LISTS, TAG, TROOPER, Series


def pick(player, names):
    for name in names:
        player.page.locator("#army").get_by_role("checkbox", name=name).check()


def tap(player, model, fate):
    player.page.locator(f"#fate-{model}").get_by_label(fate).check()


def roll(player, model, die):
    form = player.page.locator(f"[id^=casualty-{model}-]")
    form.get_by_label("What your d20 shows").fill(str(die))
    form.get_by_role("button", name="Roll to recover").click()
    expect(form).to_have_count(0)


def test_two_battles_of_a_series_are_played_with_the_strategic_phase_between_them(person):
    series = Series(dice="table", battles=[[300, 300]] * 2)
    a, b = (person(series.accounts[name]) for name in "AB")
    series.pick("B")
    a.page.goto(f"/campaigns/{series.slug}/battles/1/")
    a.press("Prepare for this battle")
    pick(a, [model["name"] for model in LISTS["A"]])
    a.sees("290 / 300", "#totals")
    a.press("Save the draft")
    a.looks("phase-army")
    a.press("Make it final")
    a.press("Go to the battle sheet")
    a.page.locator("#report").get_by_role("radio", name="A", exact=True).check()
    a.page.locator("#score").get_by_label("A").fill("7")
    tap(a, TROOPER, "Dead")
    tap(a, HOUND, "Unconscious")
    a.looks("phase-report")
    a.press("Send the report")
    b.page.goto(a.page.url)
    b.sees("7 victory points", "#side-1")
    tap(b, DOCTOR, "Dead")
    b.page.get_by_label("I called a retreat").check()
    b.press("Confirm the result")

    for player in (a, b):
        player.page.goto(f"/campaigns/{series.slug}/battles/2/preparation/")
    a.sees("Victory", "#action-points")
    a.page.get_by_label("Walker").check()
    a.press("Settle the upkeep")
    a.page.locator(f"#casualty-{TROOPER}-dead").get_by_label("45%").check()
    a.looks("phase-recovery")
    roll(a, TROOPER, 9)
    roll(a, HOUND, 20)
    a.sees("Lost for good", "#last-roll")
    a.page.locator("#action-recon").get_by_label("2 AP").check()
    a.page.locator("#action-jamming").get_by_label("3 AP").check()
    a.page.get_by_label("The enemy model to jam").select_option(str(TAG))
    a.sees("costs 5 of", "#plan-cost")
    a.looks("phase-plan")
    a.press("Submit the plan")
    a.sees("Waiting for B.")

    b.sees("Retreat called", "#action-points")
    b.press("Settle the upkeep")
    roll(b, DOCTOR, 1)
    expect(b.page.locator("#side-1")).not_to_contain_text("Jamming")
    b.page.locator("#action-reserve").get_by_label("1 AP").check()
    b.page.get_by_label("The model that leaves").select_option(str(TROOPER))
    b.page.locator("[name=recruit-name]").fill("Verger")
    b.page.locator("[name=recruit-points]").fill("15")
    b.page.get_by_label("Conceal preparations").fill("1")
    b.looks("phase-reserve")
    b.press("Submit the plan")
    a.sees("Roll 11 or less: a 55% chance.")
    for player in (a, a, b):
        player.fill("What your d20 shows", "2")
        player.press("Enter the roll")
    b.sees("Idol is jammed")
    pick(b, ["Precentor", "Verger"])
    b.press("Make it final")
    pick(a, ["Marshal", "Lamplighter"])
    a.press("Make it final")
    a.sees("Verger", "#side-2 .army-list")
    expect(b.page.locator("#side-1 .army-list")).to_have_count(0)
    a.looks("phase-reveal")

    a.press("Go to the battle sheet")
    a.sees("Idol is jammed", "#sheet")
    a.page.get_by_label("Draw").first.check()
    a.press("Send the report")
    b.page.goto(a.page.url)
    b.press("Confirm the result")
    b.sees("Lamplighter", "#side-1 .army-list")
    b.looks("phase-sheet")
    assert series.campaign.phase == "finished"
