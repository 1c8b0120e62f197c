from http.client import HTTPConnection

import pytest
from allauth.account.adapter import get_adapter

from tests.processes import Installation, free_port, status_of
from web.guards.rates import client_address


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    site = Installation(tmp_path, SALIENT_URL="https://club.example")

    assert "no issues (0 silenced)" in site.run("check", "--deploy").stdout


def test_the_one_command_server_believes_its_proxy_and_still_answers_health_checks(tmp_path):
    with Installation(tmp_path, SALIENT_URL="https://club.example") as site:
        port = free_port()
        server = site.start("salient", "serve", "--port", str(port))
        site.wait_until(lambda: "Ctrl-C" in site.output(server))
        connection = HTTPConnection("127.0.0.1", port)
        headers = {"Host": "club.example", "X-Forwarded-Proto": "https"}
        connection.request("GET", "/accounts/login/", headers=headers)
        page = connection.getresponse()
        connection.close()

        assert page.status == 200
        assert "Secure" in page.getheader("Set-Cookie")
        assert "max-age=31536000" in page.getheader("Strict-Transport-Security")
        assert status_of(port, "/accounts/login/") == 301
        assert status_of(port, "/healthz") == 200


@pytest.mark.parametrize(
    ("proxies", "forwarded", "client"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2, 192.0.2.3", "192.0.2.2"),
    ],
)
def test_only_what_our_own_proxies_wrote_names_the_client(rf, settings, proxies, forwarded, client):
    settings.PROXIES = settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    request = rf.get("/", headers={"X-Forwarded-For": forwarded})

    assert client_address(request) == get_adapter().get_client_ip(request) == client


def test_several_workers_without_the_servers_that_they_share_is_one_clear_line(tmp_path):
    refused = Installation(tmp_path).run("serve", "--port", "0", "--workers", "2", check=False)

    assert refused.returncode == 1
    assert "needs REDIS_URL and a PostgreSQL DATABASE_URL" in refused.stderr
