"""axe reads every page in the tables of routes, then the cards that only play brings out."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.template.loader import render_to_string

from accounts import account_mail
from accounts.models import OwnerLink
from campaigns.features.handovers.service import offer_seat
from missions.catalogue import catalogue
from tests.browser.api_page import open_operation
from tests.campaigns.admin.test_routes import ROUTES as ADMIN_ROUTES
from tests.factories import Club, account
from tests.missions.tables import bidding, fighting
from tests.rosters.armies import TROOPER, Series
from tests.routes.pages import PAGES, VISITORS
from tests.routes.staging import address
from tests.visitors import visitor
from web.api.views import schema_document

# Evaluated through the debugger, so the content security policy stays in force.
SCRIPT = Axe().axe_script
RUN = """async (options) => {
  for (const fold of document.querySelectorAll("details:not([name])")) fold.open = true;
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(
    (node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ""}`));
}"""
# Only colours differ in the dark.
SCHEMES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


class Auditor:
    def __init__(self, page, site):
        self.page, self.site, self.found = page, site, []

    def visit(self, path, who=None):
        """Files, which are not pages, are passed over."""
        client = visitor(who)
        if not client.get(path).get("Content-Type", "").startswith("text/html"):
            return None
        self.page.context.clear_cookies()
        self.page.context.add_cookies(
            [{"name": c.key, "value": c.value, "url": self.site} for c in client.cookies.values()]
        )
        status = self.page.goto(path).status
        self.read(path)
        return status

    def read(self, name):
        self.page.evaluate(SCRIPT)
        for scheme, options in SCHEMES.items():
            self.page.emulate_media(color_scheme=scheme)
            self.found += [f"{name} {scheme} {fault}" for fault in self.page.evaluate(RUN, options)]

    def finds_nothing(self):
        assert self.found == [], "\n".join(self.found)


@pytest.fixture
def axe(person, live_server):
    # Or colours would be measured in the middle of a fade.
    return Auditor(person(reduced_motion="reduce").page, live_server.url)


def test_axe_finds_nothing_on_any_page_in_the_table(axe):
    clubs = {"play": Club(), "lobby": Club(start=False, name="Winter war")}
    clubs["play"].challenge()
    for page in PAGES:
        statuses = dict(zip(VISITORS, page.statuses, strict=True))
        if page.method != "GET" or 200 not in page.statuses:
            continue
        club = clubs[page.stage]
        people = {"anonymous": None, "player": club.accounts["A"], "organiser": club.organiser}
        who = next(people[name] for name in people if statuses[name] == 200)
        assert axe.visit(address(page, club), who) in (200, None), page.name
    axe.finds_nothing()


def test_axe_finds_nothing_in_the_admin(axe):
    club, owner = Club(), account(is_superuser=True)
    keys = {"campaign": club.pk, "account": club.accounts["A"].pk}
    axe.visit("/admin/login/")
    for route, (path, readers) in ADMIN_ROUTES.items():
        # These only redirect to a page that has a row of its own.
        if readers and not route.endswith(("object_id>/", "login/")):
            who = owner if "owner" in readers else club.organiser
            assert axe.visit("/admin/" + path.format(**keys), who) in (200, None), path
    axe.finds_nothing()


def test_axe_finds_nothing_in_the_course_of_a_turn(axe):
    club = Club()
    a, b, c = club.accounts.values()
    home = f"/campaigns/{club.slug}/"
    axe.visit(f"{home}?sector=13", a)
    axe.visit(f"{home}?sector=22", c)
    club.challenge()
    club.play("A", "report", battle=1, result="attacker", story="A *long* night.")
    axe.visit(f"{home}battles/1/", b)
    club.play("B", "dispute", battle=1, reason="We drew.")
    axe.page.set_viewport_size({"width": 1440, "height": 900})
    axe.visit("/", club.organiser)
    axe.visit(f"{home}battles/1/", club.organiser)
    club.organise("finish")
    for path in (home, f"{home}chronicle/"):
        assert axe.visit(path, a) == 200
    axe.finds_nothing()


def test_axe_finds_nothing_in_a_series_and_its_strategic_phase(axe):
    series = Series(battles=[[300, 300]] * 2)
    home, a = f"/campaigns/{series.slug}/", series.accounts["A"]
    for path in ("", "rules/", "players/1/list/", "battles/1/preparation/"):
        assert axe.visit(home + path, a) == 200, path
    series.fight(a={TROOPER: "dead"})
    for path in ("battles/1/", "battles/2/preparation/", "chronicle/"):
        assert axe.visit(home + path, a) == 200, path
    axe.finds_nothing()


def test_axe_finds_nothing_at_a_table_or_in_a_brief(axe):
    for phones in (bidding(), fighting()):
        assert axe.visit(f"/tables/{phones[0].token}/") == 200
    assert axe.visit(f"/missions/{next(iter(catalogue()))}/") == 200
    axe.finds_nothing()


def test_axe_finds_nothing_on_the_pages_that_a_private_link_opens(axe):
    assert axe.visit(f"/setup/{OwnerLink.objects.create().token}/") == 200
    ada, club = account(), Club()
    for path in (account_mail.confirm_path, account_mail.reset_path, account_mail.unsubscribe_path):
        assert axe.visit(path(ada)) == 200, path
    seat = offer_seat(club.campaign, club.organiser, 1)
    for who in (None, ada):
        assert axe.visit(f"/seat/{seat.token}/", who) == 200
    axe.visit("/accounts/", ada)
    with axe.page.expect_navigation():
        axe.page.get_by_role("button", name="Make a token").click()
    axe.read("a new token")
    axe.finds_nothing()


def test_axe_finds_nothing_in_the_api_reference(axe):
    # Built now, so that the browser does not wait for it.
    schema_document()
    page = axe.page
    # Tall, so that both operations are still drawn when axe reads them.
    page.set_viewport_size({"width": 1440, "height": 2400})
    page.goto("/api/v1/docs/")
    for method in ("get", "post"):
        open_operation(page, method)
    axe.read("the operations")
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".modal-ux").wait_for()
    axe.read("the dialog")
    axe.finds_nothing()


def test_axe_finds_nothing_on_the_error_pages(axe):
    assert axe.visit("/nowhere/") == 404
    for name in ("400", "403", "403_csrf", "405", "refused", "500", "503"):
        body = render_to_string(f"{name}.html")
        axe.page.route(
            f"**/{name}",
            lambda route, _, body=body: route.fulfill(body=body, content_type="text/html"),
        )
        axe.page.goto(f"/{name}")
        axe.read(name)
    axe.finds_nothing()
