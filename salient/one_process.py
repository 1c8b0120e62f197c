"""The site in one process, through waitress, made fit for hundreds of pages that poll."""

import select
import socket
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import WSGITask

from salient.guards.gate import ARCHIVE_BYTES
from salient.open_files import room_for

# Each open tab keeps connections alive, and waitress stalls at its default of 100.
# Where there is no poll(), as on Windows, select() cannot watch more than 512.
CONNECTION_LIMIT = 1000 if hasattr(select, "poll") else 500
THREADS = 8
ROUND_SECONDS = 1


class Task(WSGITask):
    def set_close_on_finish(self) -> None:
        """Waitress hangs up after a reply with no length: each unchanged poll would reconnect."""
        headers = self.request.headers  # type: ignore[attr-defined]
        asked_to = "close" in headers.get("CONNECTION", "").lower()
        if self.has_body or self.version != "1.1" or asked_to:
            super().set_close_on_finish()


class Channel(HTTPChannel):
    task_class = Task


class Server:
    def __init__(self, listener: socket.socket, application: Any = None, **options: Any) -> None:
        self.channels: dict[int, Any] = {}
        usual: dict[str, Any] = {
            "threads": THREADS,
            "connection_limit": room_for(CONNECTION_LIMIT),
            "max_request_body_size": ARCHIVE_BYTES,
            "clear_untrusted_proxy_headers": not (settings.HTTPS or settings.PROXIES),
        }
        self.waitress = create_server(
            _with_bare_heads(application or get_wsgi_application()),
            map=self.channels,
            sockets=[listener],
            **usual | options,
        )
        self.waitress.channel_class = Channel  # type: ignore[union-attr]

    def serve(self) -> None:
        if not hasattr(select, "poll"):
            self.waitress.run()
            return
        try:
            _watch(self.channels)
        finally:
            self.waitress.task_dispatcher.shutdown()


def _with_bare_heads(application: WSGIApplication) -> WSGIApplication:
    """Django and waitress each leave it to the other to drop the body of a reply to HEAD."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body = application(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return body
        if hasattr(body, "close"):
            body.close()
        return ()

    return answer


def _watch(channels: dict[int, Any]) -> None:
    """Waitress's own loop asks every connection what it wants, several times for each request.

    This one leaves an idle connection alone until it speaks, or until the next round of them all,
    which finds those that have timed out.
    """
    poller, next_round = select.poll(), 0.0
    watched: dict[int, int] = {}
    awake: set[int] = set()
    while channels:
        if time.monotonic() >= next_round:
            awake.update(channels, watched)
            next_round = time.monotonic() + ROUND_SECONDS
        for number in list(awake):
            channel = channels.get(number)
            wanted = _wanted(channel) if channel is not None else 0
            if wanted and wanted != watched.get(number):
                poller.register(number, wanted)
                watched[number] = wanted
            elif not wanted and watched.pop(number, 0):
                poller.unregister(number)
            if channel is None or (isinstance(channel, Channel) and wanted == select.POLLIN):
                awake.remove(number)
        for number, events in poller.poll(1000 * ROUND_SECONDS):
            awake.add(number)
            if (channel := channels.get(number)) is not None:
                wasyncore.readwrite(channel, events)
                if channel.accepting:
                    awake.update(channels.keys() - watched.keys())


def _wanted(channel: Any) -> int:
    reading = select.POLLIN if channel.readable() else 0
    return reading | (select.POLLOUT if channel.writable() and not channel.accepting else 0)
