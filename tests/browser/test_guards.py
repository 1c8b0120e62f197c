from playwright.sync_api import expect

from tests.browser.api_page import open_operation
from tests.factories import Club, account
from web.api.views import schema_document
from web.guards import rates
from web.guards.allowances import read_rates


def test_an_inline_script_is_blocked_and_would_fail_a_test(person):
    visitor = person()
    visitor.page.goto("/missions/")
    with visitor.page.context.expect_event("console"):
        visitor.page.evaluate(
            "document.body.append(Object.assign(document.createElement('script'),"
            " {text: 'window.ran = true'}))"
        )
    assert visitor.page.evaluate("window.ran") is None
    assert "Content Security Policy" in visitor.errors.pop()


def test_the_api_page_and_the_admin_work_under_the_policy(person):
    club = Club()
    # Built now, so that the browser does not wait for it.
    schema_document()
    owner = person(account("root", is_superuser=True, is_staff=True), width=1440)
    for path in ("", "accounts/user/", "campaigns/campaign/", f"campaigns/campaign/{club.pk}/"):
        assert owner.page.goto(f"/admin/{path}").ok
    owner.page.goto("/api/v1/docs/")
    open_operation(owner.page, "get")
    owner.page.get_by_role("button", name="Execute").click()
    expect(owner.page.locator(".live-responses-table")).to_contain_text("200")


def test_someone_who_tries_too_often_is_told_how_long_to_wait(person, settings, monkeypatch):
    settings.RATE_LIMITS = read_rates("login=1/10m")
    monkeypatch.setattr(rates, "time", lambda: 0)
    visitor = person()
    visitor.page.goto("/accounts/login/")
    for _ in range(2):
        visitor.fill("Username", "ada")
        visitor.fill("Password", "a guess")
        visitor.press("Log in")
    visitor.sees("Wait 10 minutes, then try again.")
    visitor.looks("too-often")
