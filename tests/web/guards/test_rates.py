import pytest
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.urls import get_resolver, reverse
from knox.models import AuthToken

from accounts.models import User
from tests.campaigns.api.callers import Caller
from tests.factories import PASSWORD, Club, account
from tests.visitors import words
from web.guards import rates
from web.guards.allowances import Rate, read_rates
from web.guards.limits import limits_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Ten seconds into every window."""
    now = [86400 * 20_000 + 10]
    monkeypatch.setattr(rates, "time", lambda: now[0])
    monkeypatch.setattr(rates, "_tallies", {})
    return now


def log_in(name, password=PASSWORD, address="127.0.0.1"):
    form = {"login": name, "password": password}
    return Client(REMOTE_ADDR=address).post("/accounts/login/", form)


@pytest.mark.parametrize(
    ("name", "method", "path"),
    [
        ("login", "POST", "/accounts/login/"),
        ("signup", "POST", "/accounts/signup/"),
        ("signup", "POST", "/join/guess/"),
        ("signup", "POST", "/seat/guess/"),
        ("links", "GET", "/join/guess/"),
        ("links", "GET", "/api/v1/handovers/guess/"),
        ("links", "POST", "/tables/join/guess/"),
        ("tables", "POST", "/missions/dawn-attack/table/"),
        ("tables", "POST", "/api/v1/tables/"),
        ("events", "POST", "/api/v1/series/"),
        ("mail", "POST", "/accounts/forgotten/"),
        ("anonymous_api", "GET", "/api/v1/presets/"),
        ("anonymous_api", "GET", "/api/v1/me/"),
    ],
)
def test_one_request_too_many_waits_for_the_next_window(settings, clock, name, method, path):
    settings.RATE_LIMITS = read_rates(f"{name}=2/m")
    *allowed, refused = (Client().generic(method, path) for _ in range(3))

    assert 429 not in [reply.status_code for reply in allowed]
    assert (refused.status_code, refused["Retry-After"]) == (429, "50")
    assert "Wait 1 minute, then try again." in words(refused)
    assert ("json" in refused["Content-Type"]) == path.startswith("/api/")
    assert Client(REMOTE_ADDR="127.0.0.2").generic(method, path).status_code != 429
    clock[0] += 50
    assert Client().generic(method, path).status_code != 429


def test_guessing_a_password_from_many_addresses_is_stopped():
    account("ada"), account("bob")
    for n in range(20):
        assert log_in(" ADA" if n % 2 else "ada", "wrong", f"127.0.1.{n}").status_code == 200
    assert (log_in("ada").status_code, log_in("bob").status_code) == (429, 302)


def test_the_admin_takes_no_password_of_its_own(client):
    account("root", is_superuser=True, is_staff=True)
    reply = client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert reply.url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session


def test_a_club_on_one_address_signs_up_mistypes_and_logs_in():
    link = reverse("invitation", args=[Club(start=False).campaign.invitation])
    for name in (f"member{n}" for n in range(40)):
        assert Client().post(link, {"username": name, "password1": PASSWORD}).status_code == 302
        assert (log_in(name, "typo").status_code, log_in(name).status_code) == (200, 302)


def test_sign_up_needs_an_invitation_until_the_operator_opens_it(settings):
    for settings.OPEN_SIGNUP in (False, True):
        Client().post("/accounts/signup/", {"username": "ada", "password1": PASSWORD})
        assert User.objects.exists() == settings.OPEN_SIGNUP


def test_each_token_has_its_own_allowance(settings):
    settings.RATE_LIMITS = read_rates("api=1/m")
    ada = account()
    busy, other = Caller(ada), Caller(ada)
    assert [one.get("me/").status_code for one in (busy, busy, other)] == [200, 429, 200]


def test_a_busy_token_seldom_reaches_the_cache_and_is_still_stopped(monkeypatch):
    reports, report = [], rates._report
    monkeypatch.setattr(rates, "_report", lambda *args: reports.append(1) or report(*args))
    for _ in range(30_099):
        rates.spend_in_batches("api", "ada")
    assert len(reports) == 300
    with pytest.raises(rates.Problem):
        rates.spend_in_batches("api", "ada")


def test_nobody_is_refused_while_the_cache_is_down(settings, monkeypatch):
    def down(*args):
        raise ConnectionError

    settings.RATE_LIMITS = read_rates("login=1/m,bad_tokens=1/m")
    monkeypatch.setattr(cache, "add", down)
    account("ada")
    assert [log_in("ada").status_code for _ in range(3)] == [302] * 3
    assert [with_token("wrong") for _ in range(3)] == [401] * 3


def test_an_ipv6_subscriber_is_one_caller(rf):
    addresses = ("2001:db8::1", "2001:db8::2", "::ffff:127.0.0.1")
    networks = [rates.network_of(rf.get("/", REMOTE_ADDR=one)) for one in addresses]
    assert networks == ["2001:db8::/64", "2001:db8::/64", "127.0.0.1"]


def test_the_operator_changes_or_lifts_limits():
    changed = read_rates("login=50/10m, api=off")
    assert (changed["login"], changed["api"]) == (Rate(50, 600), None)
    assert not any(read_rates("off").values())


@pytest.mark.parametrize("text", ["logon=1/m", "login=lots", "login=0/m", "login=1/0m"])
def test_a_mistyped_limit_is_named(text):
    with pytest.raises(ImproperlyConfigured, match=text[:5]):
        read_rates(text)


def views(patterns):
    for pattern in patterns:
        nested = getattr(pattern, "url_patterns", None)
        yield from [pattern.callback] if nested is None else views(nested)


def test_views_declare_only_rates_that_exist():
    declared = list(map(limits_of, views(get_resolver().url_patterns)))
    named = {name for d in declared for name in (d.each_request, d.each_write, d.visitors_write)}
    assert named - set(read_rates("")) == {""} and len(named) > 5


def with_token(token, address="127.0.0.1"):
    headers = {"Authorization": f"Token {token}"}
    return Client(REMOTE_ADDR=address).get("/api/v1/me/", headers=headers).status_code


@pytest.mark.parametrize("limits", ["bad_tokens=2/m", "bad_tokens=2/m,api=off"])
def test_guessing_tokens_is_stopped_for_all_but_those_in_use(settings, clock, limits):
    settings.RATE_LIMITS = read_rates(limits)
    in_use, guessed = (AuthToken.objects.create(account())[1] for _ in range(2))
    assert with_token(in_use) == 200
    assert [with_token(guess) for guess in ("one", "t w o", "three")] == [401, 401, 429]
    assert (with_token(guessed), with_token(in_use)) == (429, 200)
    assert with_token("four", "127.0.0.2") == 401
    clock[0] += 50
    assert (with_token("five"), with_token(guessed)) == (401, 200)


def test_a_good_token_spends_nothing_of_the_allowance_for_bad_ones(settings):
    settings.RATE_LIMITS = read_rates("bad_tokens=1/m")
    good = AuthToken.objects.create(account())[1]
    assert [with_token(token) for token in (good, good, "bad")] == [200, 200, 401]


def test_a_change_refused_for_want_of_its_csrf_token_is_counted(settings):
    settings.RATE_LIMITS = read_rates("anonymous_api=1/m")
    client = Client(enforce_csrf_checks=True)
    client.force_login(account())
    assert [client.post("/api/v1/forecast/").status_code for _ in range(2)] == [403, 429]
