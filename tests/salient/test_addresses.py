"""Which address the site gives out, on made-up adapters. Nothing here opens a socket."""

from io import StringIO

import ifaddr
import pytest
from django.core.management import CommandError, call_command

from salient import network
from salient.management.commands.serve import Command


@pytest.fixture
def adapters(monkeypatch):
    def have(**addresses):
        made = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in {"lo": "127.0.0.1", **addresses}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)

    return have


@pytest.fixture
def command(settings):
    # Set through the fixture, so that it undoes what the command changes.
    settings.ALLOWED_HOSTS, settings.SITE_URL = ["127.0.0.1"], ""
    return Command(stderr=StringIO())


@pytest.mark.parametrize(
    ("others", "name", "address"),
    [
        ({"docker0": "172.17.0.1", "br-5f2a": "192.168.48.1"}, "wlp3s0", "10.1.2.3"),
        ({"utun3": "10.8.0.2", "bridge100": "192.168.64.1"}, "en0", "172.20.10.4"),
        ({"tailscale0": "100.101.1.2", "virbr0": "192.168.122.1"}, "eth0", "192.168.1.20"),
        ({"Hyper-V Virtual Ethernet Adapter": "192.168.80.1"}, "Intel(R) Wi-Fi 6", "10.0.0.7"),
        ({"eth0": "169.254.3.4"}, "wlan0", "192.168.0.9"),
        ({"eth0": "203.0.113.5"}, "wlan0", "10.0.0.9"),
        ({"eth0": ("fe80::1", 0, 2)}, "docker0", "172.17.0.1"),
    ],
)
def test_the_address_that_a_phone_in_the_room_can_reach_comes_first(
    adapters, others, name, address
):
    adapters(**others, **{name: address})

    assert network.own_addresses()[0] == address


def test_lan_puts_this_computers_address_in_links_and_answers_to_all_of_them(
    adapters, command, settings
):
    adapters(docker0="172.17.0.1", wlan0="192.168.1.20")

    assert command.settle_address("", 8000, lan=True) == "http://192.168.1.20:8000"
    assert settings.SITE_URL == "http://192.168.1.20:8000"
    assert {"127.0.0.1", "192.168.1.20", "172.17.0.1"} <= set(settings.ALLOWED_HOSTS)


def test_a_host_given_with_lan_overrules_the_guess(adapters, command, settings):
    adapters(eth0="192.168.1.20", wlan0="10.0.0.9")

    command.settle_address("10.0.0.9", 8000, lan=True)

    assert settings.SITE_URL == "http://10.0.0.9:8000"


def test_lan_keeps_an_address_that_the_operator_set(adapters, command, settings):
    adapters(wlan0="192.168.1.20")
    settings.SITE_URL = "http://club.example"

    assert command.settle_address("", 8000, lan=True) == "http://club.example"


def test_lan_on_no_network_says_so_and_serves_this_computer(adapters, command, settings):
    adapters()

    assert command.settle_address("", 8000, lan=True) == "http://127.0.0.1:8000"
    assert settings.SITE_URL == ""
    assert "no network" in command.stderr.getvalue()


@pytest.mark.parametrize(("host", "written"), [("127.0.0.2", "127.0.0.2"), ("::1", "[::1]")])
def test_the_host_to_listen_on_is_an_allowed_host(command, settings, host, written):
    assert command.settle_address(host, 81, lan=False) == f"http://{written}:81"
    assert written in settings.ALLOWED_HOSTS
    assert settings.SITE_URL == ""


def test_listening_everywhere_allows_this_computers_addresses_and_no_others(
    adapters, command, settings
):
    adapters(eth0="192.168.1.20")

    assert command.settle_address("0.0.0.0", 81, lan=False) == "http://127.0.0.1:81"
    assert "192.168.1.20" in settings.ALLOWED_HOSTS
    assert "*" not in settings.ALLOWED_HOSTS


def test_the_demo_refuses_to_run_on_a_real_sites_settings():
    with pytest.raises(CommandError, match="salient demo"):
        call_command("demo", "--reset")
