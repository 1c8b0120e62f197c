"""The keyboard, colour, motion, the language switch and the home screen."""

from io import BytesIO

import msgspec
import pytest
from PIL import Image
from playwright.sync_api import expect

from mapgraph.drawing.heraldry import EMBLEMS
from tests.browser.conftest import launch_options
from tests.factories import PASSWORD, Club


def tab_to(player, target):
    """Tab alone must reach it, and it must show that it has the focus."""
    expect(target).to_be_visible()
    for _ in range(60):
        if target.evaluate("node => node.matches(':focus-visible')"):
            assert target.evaluate("node => getComputedStyle(node).outlineStyle") != "none"
            return
        player.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def enter(player, role, name):
    tab_to(player, player.page.get_by_role(role, name=name).first)
    with player.page.expect_navigation():
        player.page.keyboard.press("Enter")


def log_in_by_keyboard(person, club, name):
    player = person(width=1440)
    player.page.goto(f"/accounts/login/?next=/campaigns/{club.slug}/")
    for label, text in (("Username", club.accounts[name].username), ("Password", PASSWORD)):
        tab_to(player, player.page.get_by_label(label).first)
        player.page.keyboard.type(text)
    enter(player, "button", "Log in")
    return player


def test_a_battle_is_challenged_reported_and_confirmed_by_keyboard_alone(person):
    club = Club()
    a = log_in_by_keyboard(person, club, "A")
    enemies = a.offered("enemy")
    tab_to(a, a.page.locator("sector-map"))
    for key in ["ArrowRight", "ArrowDown"] * 5:
        a.page.keyboard.press(key)
        if a.page.locator("#spoken").text_content() in enemies:
            break
    a.page.keyboard.press("Enter")
    expect(a.page.locator("#choice")).to_be_focused()
    enter(a, "button", "Issue the challenge")
    a.sees("A challenged")

    enter(a, "link", "Battle sheet and report")
    tab_to(a, a.page.locator("#report").get_by_role("radio").first)
    a.page.keyboard.press("Space")
    enter(a, "button", "Send the report")

    defender = "ABC"[club.situation.state.battles[1].defender - 1]
    rival = log_in_by_keyboard(person, club, defender)
    tab_to(rival, rival.page.locator('#now a[href*="/battles/1/"]').first)
    with rival.page.expect_navigation():
        rival.page.keyboard.press("Enter")
    enter(rival, "button", "Confirm the result")
    assert club.situation.state.battles[1].result == "attacker"


def test_twelve_realms_differ_in_more_than_colour(person):
    club = Club({f"Army {n}": [str(2 * n - 1), str(2 * n)] for n in range(1, 13)})
    club.organise("finish")
    shapes = {EMBLEMS[player.emblem].path for player in club.campaign.players.all()}
    assert len(shapes) == 12

    reader = person(club.organiser)
    reader.page.goto(f"/campaigns/{club.slug}/")
    for part in ("sector-map", "#standings"):
        drawn = reader.page.locator(part).inner_html()
        assert all(shape in drawn for shape in shapes), part
    reader.looks("twelve-realms")
    reader.page.goto(f"/campaigns/{club.slug}/chronicle/")
    expect(reader.page.locator("#points-chart .line text")).to_have_count(12)
    reader.looks("twelve-lines")


def test_nothing_fades_or_plays_by_itself_when_the_device_asks_for_less_motion(person):
    moving = """[...document.querySelectorAll("*")].map((node) => getComputedStyle(node))
        .filter((s) => s.animationName !== "none" || s.transitionDuration !== "0s").length"""
    club = Club()
    club.challenge()
    reader = person(club.organiser)
    home = f"/campaigns/{club.slug}/"
    reader.page.goto(f"{home}?sector=13")
    assert reader.page.evaluate(moving) > 0
    reader.page.emulate_media(reduced_motion="reduce")
    for path in (f"{home}?sector=13", "/admin/", f"{home}chronicle/"):
        reader.page.goto(path)
        assert reader.page.evaluate(moving) == 0, path
    expect(reader.page.locator("#play")).to_have_text("Play")


def test_a_visitor_with_no_account_changes_language_and_stays_on_the_page(person):
    guest = person()
    guest.page.goto("/accounts/login/")
    guest.looks("language-switch")
    for name, code in (("Français", "fr"), ("English", "en")):
        guest.page.get_by_role("button", name=name).click()
        expect(guest.page.locator("html")).to_have_attribute("lang", code)
        expect(guest.page).to_have_url("/accounts/login/")


@pytest.fixture
def everyday_page(chromium, live_server, transactional_db, tmp_path):
    """With a profile of its own, because Chromium installs nothing from a private window."""
    profile = chromium.browser_type.launch_persistent_context(
        tmp_path, base_url=live_server.url, **launch_options()
    )
    yield profile.new_page()
    profile.close()


def test_the_site_can_be_added_to_a_home_screen(everyday_page):
    page = everyday_page
    tools = page.context.new_cdp_session(page)
    page.goto("/healthz")
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] != []
    page.goto("/")
    manifest = tools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []

    icons = msgspec.json.decode(manifest["data"])["icons"]
    assert "maskable" in {icon.get("purpose") for icon in icons}
    sizes = {f"/static/{icon['src']}": icon["sizes"] for icon in icons}
    sizes[page.locator("[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
    for path, size in sizes.items():
        picture = Image.open(BytesIO(page.request.get(path).body()))
        assert f"{picture.width}x{picture.height}" == size
