"""The client of the `requests` benchmark. It runs with the settings of the site that it times."""

import gzip
import re
import socket
import time
from collections import defaultdict
from contextlib import closing
from functools import cache
from http.client import HTTPConnection
from posixpath import dirname, join, normpath
from random import Random

import msgspec
from django.conf import settings
from django.test import Client
from knox.models import AuthToken

from campaigns.models import Campaign
from campaigns.rules.moves import ClosePhase
from campaigns.selectors.situation import read
from campaigns.services.play import make_move
from tests.benchmarks._last_season import last_season, next_move

TIMED_MOVES_A_PHASE = 5


class Line:
    """One kept-alive connection. `http.client` would add its own time to every figure."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.replies = self.socket.makefile("rb")

    def ask(self, path, headers=(), body=b"", status=200):
        """Returns the milliseconds taken, and the reply's head and body as sent."""
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1", *headers]
        lines.append("Accept-Encoding: gzip")
        if body:
            lines += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
        request, head = "\r\n".join([*lines, "", ""]).encode() + body, b""
        start = time.perf_counter()
        self.socket.sendall(request)
        while (line := self.replies.readline()).strip():
            head += line
        length = re.search(rb"Content-Length: (\d+)", head)
        content = self.replies.read(int(length[1])) if length and status != 304 else b""
        taken = 1000 * (time.perf_counter() - start)
        assert head.startswith(b"HTTP/1.1 %d" % status), (path, head, content[:300])
        assert b"Connection: close" not in head, (path, head)
        return taken, head.decode(), content


@cache
def token(account):
    return [f"Authorization: Token {AuthToken.objects.create(account)[1]}"]


@cache
def session(account):
    browser = Client()
    browser.force_login(account)
    key = browser.cookies[settings.SESSION_COOKIE_NAME].value
    return [f"Cookie: {settings.SESSION_COOKIE_NAME}={key}; csrftoken={'c' * 32}"]


def time_last_season(line, campaign, organiser, times):
    """In each phase a third of the players move, and then the organiser closes it."""
    api, page, rng = f"/api/v1/campaigns/{campaign.slug}/", campaign.get_absolute_url(), Random(1)

    def timed(name, account, *request, **more):
        # These wake a server that was idle while the bots thought.
        line.ask("/api/v1/me/", token(account))
        line.ask("/api/v1/me/", token(account))
        taken, head, _ = line.ask(*request, **more)
        times[name].append(taken)
        return head

    def post(name, account, move):
        timed(name, account, f"{api}moves/", token(account), msgspec.json.encode(move))

    def look(account):
        timed("State, first after a move", account, api, token(account))
        head = timed("State, repeated", account, api, token(account))
        held = "If-None-Match: " + re.search(r"(?i)etag: (\S+)", head)[1]
        timed("Unchanged poll", account, api, [*token(account), held], status=304)
        timed("Campaign page, first after a move", account, page, session(account))
        timed("Campaign page, repeated", account, page, session(account))

    def now():
        return read(Campaign.objects.get(pk=campaign.pk))

    while True:
        situation = now()
        phase = situation.campaign.phase
        for made in range(max(len(situation.players) // 3, TIMED_MOVES_A_PHASE)):
            move = next_move(situation.game, rng)
            account = situation.players[move.player].account
            if made < TIMED_MOVES_A_PHASE:
                post("One move", account, move)
                look(rng.choice(list(situation.players.values())).account)
            else:
                make_move(situation.campaign, account, move)
            if (situation := now()).campaign.phase != phase:
                break
        if situation.campaign.turn == situation.setup.options.turns and phase != "conquest":
            return
        if situation.campaign.phase == phase:
            post("Closing a phase", organiser, ClosePhase())


def weight(line, campaign):
    """Kilobytes as sent: the page, and each style sheet, module and image that it brings in."""
    account = campaign.players.first().account
    _, _, page = line.ask(campaign.get_absolute_url(), session(account))
    files, wanted = {}, re.findall(r'"(/static/[^"#]+)', gzip.decompress(page).decode())
    while wanted:
        if (path := wanted.pop()) not in files:
            files[path] = fetched = static_file(line, path)
            text = gzip.decompress(fetched) if fetched[:2] == b"\x1f\x8b" else fetched
            found = re.findall(r'(?:from|import) "(\.[^"]+)"', text.decode(errors="replace"))
            wanted += [normpath(join(dirname(path), name)) for name in found]
    return len(page) / 1000, sum(map(len, files.values())) / 1000


def static_file(line, path):
    """On a connection of its own, since a compressed file is sent with no length."""
    connection = HTTPConnection(*line.socket.getpeername(), timeout=60)
    with closing(connection):
        connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
        reply = connection.getresponse()
        assert reply.status == 200, path
        return reply.read()


def measure(port, players, campaigns):
    times = defaultdict(list)
    for seed in range(1, campaigns + 1):
        campaign, organiser = last_season(players, seed)
        line = Line(port)
        page, files = weight(line, campaign)
        time_last_season(line, campaign, organiser, times)
    print(f"{players} players: a page of {page:.0f} kB and {files:.0f} kB of CSS, JS and icons")
    return times
