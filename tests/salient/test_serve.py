"""The real `salient serve` and `salient demo`, each in a process of its own."""

import re
import signal
import socket
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.processes import Installation, status_of

MAKE_OWNER = "from accounts.models import User; User.objects.create_superuser('owner')"
WAR = "slug = 'the-war-for-karsk'"


@pytest.fixture
def site(tmp_path):
    with Installation(tmp_path) as site:
        yield site


def query(folder, sql):
    with closing(sqlite3.connect(folder / "salient.sqlite3", timeout=20)) as database, database:
        return database.execute(sql).fetchall()


def owner_links(output):
    return re.findall(r"/setup/[\w-]+/", output)


def test_with_nothing_configured_the_server_closes_a_conquest_phase_itself(site):
    server, port = site.serve()
    assert status_of(port, "/healthz") == 200

    site.add_overdue_campaign()

    site.wait_until(
        lambda: query(site.data, "SELECT phase FROM campaigns_campaign") == [("combat",)]
    )
    assert site.stop(server, signal.SIGTERM) == 0
    assert "Traceback" not in site.output(server)


def test_the_owner_link_is_printed_until_there_is_an_owner(site):
    first, port = site.serve()
    (link,) = owner_links(site.output(first))
    assert status_of(port, link) == 200
    assert site.stop(first, signal.SIGINT) == 0
    assert "Traceback" not in site.output(first)

    second, _ = site.serve()
    assert owner_links(site.output(second)) == [link]
    site.stop(second, signal.SIGTERM)

    site.run("shell", "-c", MAKE_OWNER)
    third, _ = site.serve()
    assert owner_links(site.output(third)) == []
    assert query(site.data, "SELECT * FROM accounts_ownerlink") == []


def test_a_room_full_of_open_tabs_does_not_stall_the_server(site):
    _, port = site.serve()
    with ExitStack() as tabs:
        for _ in range(150):
            tabs.enter_context(socket.create_connection(("127.0.0.1", port)))
        assert status_of(port, "/healthz") == 200


def test_a_port_in_use_is_one_clear_line(site):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        done = site.run("serve", "--port", str(port), check=False)

    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert f"Port {port} is in use" in line


def test_commands_that_start_together_migrate_once(site):
    commands = [site.start("salient", "adduser", name, "--token") for name in ("ann", "bob")]

    assert [command.wait() for command in commands] == [0, 0], list(map(site.output, commands))


def test_the_demo_keeps_its_own_data_until_it_is_finished_or_reset(site):
    folder = site.data / "demo"

    def restart_after(change, *arguments):
        query(folder, f"UPDATE campaigns_campaign SET {change} WHERE {WAR}")
        server, _ = site.serve("demo", *arguments)
        site.stop(server, signal.SIGTERM)
        return query(folder, f"SELECT name, phase FROM campaigns_campaign WHERE {WAR}")[0]

    server, _ = site.serve("demo")
    assert "Log in as player, password demo" in site.output(server)
    assert owner_links(site.output(server)) == []
    assert not (site.data / "salient.sqlite3").exists()
    # With the visitor a bot too, the demo's own thread has a move to make.
    query(folder, "UPDATE campaigns_player SET is_bot = 1")
    version = f"SELECT version FROM campaigns_campaign WHERE {WAR}"
    before = query(folder, version)
    site.wait_until(lambda: query(folder, version) > before)
    site.stop(server, signal.SIGTERM)

    assert restart_after("name = 'Mine'")[0] == "Mine"
    assert restart_after("name = 'Mine'", "--reset") == ("The War for Karsk", "conquest")
    assert restart_after("phase = 'finished'") == ("The War for Karsk", "conquest")
