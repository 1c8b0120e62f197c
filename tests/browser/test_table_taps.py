"""At the table, no tap is lost, doubled, or made on something that its player never saw."""

import pytest
from playwright.sync_api import expect

from missions.catalogue import catalogue
from missions.services.tables import open_table, take_side
from tests.browser.test_outbox import all_sent, no_signal, until_kept
from tests.missions.tables import Phone, bidding, fighting, racing, seated


def at_table(person, phone, *, polls=True, **options):
    player = person(**options)
    if not polls:
        player.page.add_init_script("window.setInterval = () => {}")
    player.page.goto(f"/tables/{phone.token}/")
    return player


def button(player, name, within="#board"):
    return player.page.locator(within).locator(".tap", has_text=name).first


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class SlowLine:
    """Holds every form until it is released."""

    def __init__(self, player):
        self.player, self.held = player, []
        player.page.route("**/tables/**", self.hold)

    def hold(self, route):
        if route.request.method == "POST" and self.held is not None:
            self.held.append(route)
        else:
            route.continue_()

    def release(self):
        held, self.held = self.held, None
        for route in held:
            route.continue_()
        all_sent(self.player)


def enter(player, name, values, within=".side-a"):
    form = player.page.locator(f"{within} form", has_text=name)
    form.locator("summary").click()
    for label, value in values.items():
        form.get_by_label(label).fill(str(value))
    form.locator("details > button").click()


def zones(player):
    return player.page.locator(".side-a [type=number]").evaluate_all("all => all.map(f => f.value)")


def test_taps_with_no_signal_wait_in_sight_outlive_a_reload_and_all_count(person):
    phone, _ = fighting()
    ann = at_table(person, phone, service_workers="allow")
    until_kept(ann, f"/tables/{phone.token}/")
    with no_signal(ann):
        button(ann, "Unit lost").click()
        ann.sees("Waiting to be sent: 1", "#unsent")
        ann.page.reload()
        button(ann, "Unit lost").click()
        enter(ann, "Several points", {"Points": 5}, ".side-b")
        ann.sees("Waiting to be sent: 3", "#unsent")
        expect(ann.page.locator(".side-a form").first).to_have_attribute("data-waiting", "2")
        expect(ann.page.locator("#sums-wait")).to_be_visible()
        ann.looks("table-waiting")
    ann.sees("Bob lost 5 points", "#log")
    assert phone.losses() == [4, 5]


def test_a_tap_that_waited_and_was_entered_on_the_other_phone_says_so(person):
    phone, rival = fighting()
    ann = at_table(person, phone)
    ann.page.context.set_offline(True)
    button(ann, "Unit lost").click()
    ann.sees("Waiting to be sent: 1", "#unsent")
    rival.tap("unit_lost", "a")
    ann.page.context.set_offline(False)
    ann.sees("it counts once", ".messages")
    assert phone.losses() == [2, 0]


def test_on_a_slow_line_two_units_lost_are_two_and_a_phase_ends_once(person):
    phone, _ = fighting()
    ann = at_table(person, phone)
    line = SlowLine(ann)
    for name in ("Unit lost", "Unit lost", "End the phase", "End the phase"):
        button(ann, name).click()
    line.release()
    assert (phone.losses(), phone.sight.headline) == ([4, 0], "Turn 1: Bob to play")
    expect(ann.page.locator("#refused")).to_be_empty()


def test_the_answer_to_one_entry_does_not_clear_the_next_as_it_is_typed(person):
    phone, _ = fighting()
    ann = at_table(person, phone)
    line = SlowLine(ann)
    enter(ann, "Several points", {"Points": 5})
    button(ann, "Several points").click()
    field = ann.page.locator(".side-a").get_by_label("Points")
    field.fill("3")
    line.release()
    expect(field).to_have_value("3")


def routed(turns=1):
    phone = Phone(open_table(catalogue()["rally"]).token())
    for name in ("Guard", "Line"):
        phone.tap("add", None, name=name, result="rout")
    for _ in range(turns):
        phone.tap("next_turn", None)
    return phone


@pytest.mark.parametrize("name", ["End turn", "Next turn", "Remove", "Under artillery fire"])
def test_a_double_tap_is_one_even_if_the_answer_comes_between_its_halves(person, name):
    phone = seated("pitched-battle")[0] if name == "End turn" else routed()
    ann, before = at_table(person, phone), phone.sight.version
    ann.page.mouse.click(*middle(button(ann, name)))
    ann.page.locator(f"#entry-{before + 1}").wait_for()
    ann.page.mouse.down(click_count=2)
    ann.page.mouse.up(click_count=2)
    all_sent(ann)
    assert phone.sight.version == before + 1


def test_a_fingers_double_tap_is_one(person):
    phone, _ = fighting()
    ann = at_table(person, phone, has_touch=True)
    x, y = middle(button(ann, "Unit lost"))
    touch = ann.page.context.new_cdp_session(ann.page)
    # The touches carry their own times, so a busy machine cannot pull them apart.
    start = ann.page.evaluate("Date.now() / 1000")
    for n, points in enumerate([[{"x": x, "y": y}], []] * 2):
        kind = "touchStart" if points else "touchEnd"
        event = {"type": kind, "touchPoints": points, "timestamp": start + n * 0.06}
        touch.send("Input.dispatchTouchEvent", event)
    ann.sees("Ann lost a unit", "#log")
    all_sent(ann)
    assert phone.losses() == [2, 0]


def places(player):
    script = "all => all.map(one => [one.getBoundingClientRect().x, one.getBoundingClientRect().y])"
    return [[round(n) for n in place] for place in player.page.locator(".tap").evaluate_all(script)]


def test_scoring_moves_no_button(person):
    phone, _ = seated("pitched-battle")
    ann = at_table(person, phone)
    spot, before = middle(button(ann, "Held the centre")), places(ann)
    for entry in (2, 3):
        ann.page.mouse.click(*spot)
        ann.sees("Held the centre", f"#entry-{entry}")
    for number in range(len(phone.seat.table.mission.objectives)):
        phone.tap("score", "b", objective=number)
    ann.page.locator(f"#entry-{phone.sight.version}").wait_for()
    assert places(ann) == before
    ann.looks("table-objectives")


@pytest.mark.parametrize(
    ("table", "name"),
    [
        (routed, "Under artillery fire"),
        (lambda: routed(0), "Pursued"),
        (lambda: fighting()[0], "Other loss"),
        (lambda: racing()[0], "We did it"),
        (lambda: racing()[0], "No smalls"),
        (lambda: seated("focal-annihilation")[0], "Their bunker destroyed"),
        (lambda: seated("focal-annihilation", 4)[0], "Near, alone"),
    ],
)
def test_the_spot_that_was_tapped_holds_the_same_button_afterwards(person, table, name):
    phone = table()
    ann, entry = at_table(person, phone), phone.sight.version + 1
    spot = middle(button(ann, name))
    ann.page.mouse.click(*spot)
    ann.page.locator(f"#entry-{entry}").wait_for()
    assert middle(button(ann, name)) == pytest.approx(spot, abs=1)
    ann.looks(f"table-after-{name.split()[0].strip(',').lower()}")


@pytest.mark.parametrize("signal", [True, False])
def test_a_recount_starts_from_the_count(person, signal):
    phone, rival = seated("ships-of-the-line", end_turns=4)
    ann = at_table(person, phone)
    ann.page.context.set_offline(not signal)
    enter(ann, "Count our fleet", {"Zone 1": 300, "Zone 2": 200, "Zone 3": 15, "Zone 4": 100})
    ann.sees("Recount" if signal else "Waiting to be sent: 1")
    enter(ann, "ount", {"Zone 3": 150})
    ann.page.context.set_offline(False)
    ann.sees("300 / 200 / 150 / 100", "#log")
    rival.tap("count", "a", zone_1=310, zone_2=200, zone_3=150, zone_4=100)
    ann.sees("310 / 200", "#log")
    assert zones(ann) == ["310", "200", "150", "100"]
    button(ann, "Recount").click()
    ann.looks("table-recount")
    rival.tap("count", "b", zone_1=100, zone_2=100, zone_3=100, zone_4=200)
    ann.sees("Ann won on scenario points, 3 to 1.", "#verdict")


def test_both_phones_score_the_card_that_they_show(person):
    phones = racing()
    ann, bob = (at_table(person, phone, polls=False) for phone in phones)
    button(ann, "We did it", ".side-a").click()
    ann.sees("Ann scored 1: Small squadron.", "#log")
    button(bob, "We did it", ".side-b").click()
    bob.sees("That card had already gone", ".messages")
    bob.looks("table-card-gone")
    assert phones[0].losses() == [1, 0]


def test_typed_values_outlive_a_reload_and_a_sealed_bid_is_never_kept(person):
    ann = at_table(person, seated("ships-of-the-line", end_turns=4)[0])
    button(ann, "Count our fleet").click()
    ann.fill("Zone 2", "200")
    ann.page.reload()
    expect(ann.page.get_by_label("Zone 2").first).to_be_visible()
    assert zones(ann) == ["0", "200", "0", "0"]
    ann.looks("table-draft")

    ann.page.goto(f"/tables/{bidding()[0].token}/")
    ann.page.evaluate("localStorage.clear()")
    button(ann, "Seal a bid").click()
    ann.fill("Losses that you accept", "11")
    assert ann.page.evaluate("localStorage.length") == 0
    SlowLine(ann)
    ann.page.get_by_role("button", name="Seal", exact=True).click()
    expect(ann.page.get_by_label("Losses that you accept")).to_have_value("")


def test_a_rival_who_joins_moves_no_button(person):
    phone = Phone(open_table(catalogue()["pitched-battle"]).token())
    ann = at_table(person, phone)
    before = places(ann)
    take_side(phone.seat.table, "Bob", "secret")
    ann.sees("Both sides are at the table.", "#board")
    assert places(ann) == before
    ann.looks("table-joined")
    ann.press("Close")
    expect(ann.page.locator("#joined")).to_have_count(0)


def test_with_no_signal_two_turns_are_played_and_each_ends_once(person):
    phone, _ = seated("pitched-battle")
    ann, before = at_table(person, phone), phone.sight.version
    ann.page.context.set_offline(True)
    for name in ("Held the centre", "End turn", "Held the centre", "End turn", "End turn"):
        button(ann, name).click()
    ann.page.context.set_offline(False)
    all_sent(ann)
    assert phone.sight.version == before + 4
    assert phone.sight.headline.startswith("Turn 3")
