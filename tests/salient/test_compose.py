"""docker-compose.yml without Docker: its own commands and health checks, as local processes."""

import os
import re
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
import yaml

from tests.processes import GIVE_UP_SECONDS, ROOT, Installation, free_port
from tests.recipes import recipes
from tests.scratch_database import POSTGRES_URL, scratch_database

pytestmark = pytest.mark.skipif(
    not (POSTGRES_URL and shutil.which("redis-server") and shutil.which("docker-compose")),
    reason="Needs docker-compose, redis-server and SALIENT_TEST_POSTGRES_URL",
)


@pytest.fixture
def services(tmp_path):
    (tmp_path / ".env").write_text("POSTGRES_PASSWORD=secret\nSALIENT_URL=https://club.example\n")
    return as_compose_reads_them(tmp_path)


def as_compose_reads_them(folder):
    shutil.copy(ROOT / "docker-compose.yml", folder)
    config = subprocess.run(["docker-compose", "config"], cwd=folder, capture_output=True)
    assert config.returncode == 0, config.stderr
    return yaml.safe_load(config.stdout)["services"]


class Container:
    """A service's process. `local` stands in for Docker's network, host names and volumes."""

    def __init__(self, site, service, *arguments, **local):
        self.service = service
        self.environment = {**service.get("environment", {}), **site.environment, **local}
        if "command" in service:
            self.process = site.spawn([*service["command"], *arguments], self.environment)

    def is_healthy(self):
        kind, *command = (part.replace("$$", "$") for part in self.service["healthcheck"]["test"])
        check = subprocess.run(
            ["sh", "-c", *command] if kind == "CMD-SHELL" else command,
            env=self.environment,
            capture_output=True,
            timeout=GIVE_UP_SECONDS,
        )
        return check.returncode == 0


def log_in_page(web, **headers):
    connection = HTTPConnection("127.0.0.1", int(web.environment["SALIENT_PORT"]))
    connection.request("GET", "/accounts/login/", headers={"Host": "club.example", **headers})
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


def test_salients_containers_share_the_folder_with_the_secret_key_and_are_not_root(services):
    for name in ("web", "worker", "slow-worker", "beat"):
        assert services[name]["volumes"] == services["web"]["volumes"]
        assert services[name]["environment"]["SALIENT_DATA_DIR"] in str(services[name]["volumes"])
        assert "user" not in services[name]
    assert re.findall(r"^USER (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["10001"]


def test_the_manuals_env_file_puts_caddy_in_front_and_keeps_a_passwords_dollar(tmp_path):
    writing = recipes("online.md", "Docker Compose")[0].partition("docker compose")[0]
    subprocess.run(["sh", "-c", writing], cwd=tmp_path, check=True)
    written = (tmp_path / ".env").read_text()
    (tmp_path / ".env").write_text(re.sub(r"(PASSWORD=')\w+", r"\1$pa$word#%41", written))

    web, caddy, postgres = map(as_compose_reads_them(tmp_path).get, ("web", "caddy", "postgres"))

    # Compose prints each $ doubled.
    passwords = {web["environment"]["PGPASSWORD"], postgres["environment"]["POSTGRES_PASSWORD"]}
    assert passwords == {"$$pa$$word#%41"}
    assert caddy["environment"] == {
        "SALIENT_URL": web["environment"]["SALIENT_URL"],
        "SALIENT_SERVER": f"web:{web['environment']['SALIENT_PORT']}",
    }
    assert f"COMPOSE_PROFILES='{caddy['profiles'][0]}'" in written


@pytest.mark.parametrize("copies", [1, 2])
def test_the_services_come_up_healthy_and_close_a_phase_once(tmp_path, services, copies):
    redis_port = str(free_port())
    with (
        scratch_database() as database_url,
        psycopg.connect(database_url, autocommit=True) as database,
        Installation(
            tmp_path,
            DATABASE_URL=database_url,
            REDIS_URL=f"redis://127.0.0.1:{redis_port}/0",
            SALIENT_HOST="127.0.0.1",
            PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        ) as broker,
        # Apart, so that Redis outlives its workers.
        Installation(tmp_path / "site", **broker.environment) as site,
    ):
        site.folder.mkdir()

        def worker(service, host):
            names = {"HOSTNAME": host, "CELERY_WORKER_HOSTNAME": f"celery@{host}"}
            return Container(site, services[service], **names)

        def phases(table):
            return [phase for (phase,) in database.execute(f"SELECT phase FROM {table}")]

        postgres = Container(site, services["postgres"], PGPORT=str(urlsplit(database_url).port))
        loopback = ("--bind", "127.0.0.1", "--port", redis_port)
        redis = Container(broker, services["redis"], *loopback, REDIS_PORT=redis_port)
        broker.wait_until(lambda: postgres.is_healthy() and redis.is_healthy())

        webs = [
            Container(site, services["web"], SALIENT_PORT=str(free_port())) for _ in range(copies)
        ]
        site.wait_until(lambda: all("Ctrl-C" in site.output(web.process) for web in webs))
        links = {re.search(r"once:\s+(https://\S+)", site.output(web.process))[1] for web in webs}
        assert len(links) == 1
        for web in webs:
            assert web.is_healthy()
            assert log_in_page(web).getheader("Location") == "https://club.example/accounts/login/"
            proxied = log_in_page(web, **{"X-Forwarded-Proto": "https"})
            assert (proxied.status, proxied.getheader("Server")) == (200, "granian")
            assert "Secure" in proxied.getheader("Set-Cookie")

        site.add_overdue_campaign()
        others = [worker("worker", f"worker-{n}") for n in range(copies)]
        others.append(Container(site, services["beat"]))
        site.wait_until(lambda: phases("campaigns_campaign") == ["combat"])
        # Only now: the phase closed with every slow task still waiting.
        others.append(worker("slow-worker", "slow"))
        for container in others:
            site.wait_until(container.is_healthy)
        assert phases("campaigns_journalentry WHERE kind = 'clock'") == ["conquest"]

        webs[0].process.terminate()
        assert webs[0].process.wait(GIVE_UP_SECONDS) == 0
        assert [web.is_healthy() for web in webs] == [False] + [True] * (copies - 1)
