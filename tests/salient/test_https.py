"""Real processes behind a real Caddy."""

import json
import shutil
from contextlib import ExitStack
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest

from tests.campaigns.notices.mail_server import MailServer
from tests.factories import PASSWORD
from tests.own_servers import Redis
from tests.processes import Installation, free_port
from tests.remote import CSRF, Caller
from tests.salient.caddy import Caddy
from tests.scratch_database import POSTGRES_URL, scratch_database

pytestmark = pytest.mark.skipif(not shutil.which("caddy"), reason="Needs caddy")

STAGE = """
import json
from tests.factories import Club, account
from tests.remote import keys_of

club = Club()
people = {"player": club.accounts["A"], "owner": account(is_superuser=True)}
keys = {role: keys_of(person) for role, person in people.items()}
print(json.dumps({**keys, "slug": club.slug, "username": club.accounts["A"].username}))
"""
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def stage(site):
    return json.loads(site.run("shell", "--no-imports", "-c", STAGE).stdout)


def through(caddy, staged, role):
    caller = Caller(caddy.port, staged["slug"], **staged[role])
    caller.connect = caddy.connect
    return caller


def send(caller, method, path, body):
    """In chunks, with no length, which Caddy passes on as they are."""
    text = json.dumps(body).encode()
    headers = {"Authorization": f"Token {caller.token}", "Content-Type": "application/json"}
    return caller.ask(method, f"/api/v1/{path}", iter([text[:5], text[5:]]), headers)


def test_an_address_saved_while_the_site_runs_carries_a_log_in_and_a_move_over_tls(tmp_path):
    with Installation(tmp_path) as site:
        _, port = site.serve()
        staged, caddy = stage(site), Caddy()
        caddy.start(site, port)
        player = through(caddy, staged, "player")
        refused = player.ask("GET", "/")
        assert refused.status == 400 and f"{caddy.address} is its address" in refused.text

        owner = Caller(port, staged["slug"], **staged["owner"])
        assert send(owner, "PATCH", "site/", {"address": caddy.address}).status == 200

        def post(path, cookies, **form):
            headers = {**FORM, "Origin": caddy.address, "Cookie": f"csrftoken={CSRF}; {cookies}"}
            return player.ask(
                "POST", path, urlencode({"csrfmiddlewaretoken": CSRF, **form}), headers
            )

        welcome = post("/accounts/login/", "", login=staged["username"], password=PASSWORD)
        session = SimpleCookie("; ".join(welcome.headers.get_all("Set-Cookie")))["sessionid"]
        assert session["secure"]
        cookie = f"sessionid={session.value}"
        post(f"{player.page}moves/", cookie, type="alert", player=1, turn=1, phase="conquest")
        state = player.ask("GET", f"/api/v1{player.page}", headers={"Cookie": cookie})
        assert json.loads(state.text)["players"][0]["alert"] is True
        assert f"Links use {caddy.address}." in site.run("doctor").stdout


@pytest.mark.skipif(
    not (POSTGRES_URL and shutil.which("redis-server")),
    reason="Needs redis-server and SALIENT_TEST_POSTGRES_URL",
)
def test_granian_takes_a_chunked_move_and_a_running_worker_takes_up_stored_mail(tmp_path):
    caddy, port, smtp = Caddy(), free_port(), MailServer()
    with ExitStack() as stack:
        smtp.start()
        stack.callback(smtp.stop)
        servers = {
            "DATABASE_URL": stack.enter_context(scratch_database()),
            "REDIS_URL": stack.enter_context(Redis()).url,
        }
        given = {"SALIENT_URL": caddy.address, "PORT": str(port), "SALIENT_SWEEP_SECONDS": "1"}
        site = stack.enter_context(Installation(tmp_path, **servers, **given))
        web = site.start("salient", "serve", "--workers", "1")
        site.wait_until(lambda: "Ctrl-C" in site.output(web))
        site.start("celery", "-A", "salient", "worker", "--beat", "--concurrency", "1")
        staged = stage(site)
        caddy.start(site, port)
        player, owner = (through(caddy, staged, role) for role in ("player", "owner"))

        moves = f"campaigns/{staged['slug']}/moves/"
        moved = send(player, "POST", moves, {"type": "alert"})
        assert moved.status == 200 and "granian" in moved.headers.get_all("Server")
        assert json.loads(moved.text)["players"][0]["alert"] is True
        assert send(player, "POST", moves, {"type": "x" * 2**21}).status == 413

        # Once it has swept, the worker has read the settings with no mail server in them.
        site.wait_until(lambda: "scheduler is running" in send(owner, "PATCH", "site/", {}).text)
        server = {"mail_server": "127.0.0.1", "mail_port": smtp.port, "mail_security": "none"}
        assert send(owner, "PATCH", "site/", server).status == 200
        send(player, "PATCH", "me/preferences/", {"address": "a@example.org"})
        site.wait_until(lambda: smtp.received)
        assert f"{caddy.address}/accounts/confirm/" in smtp.received[0].get_content()
