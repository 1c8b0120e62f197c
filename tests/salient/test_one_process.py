"""The loop that leaves idle connections alone must still serve, and time out, every one."""

import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from threading import Thread

import pytest

from salient.one_process import Server
from tests.processes import GIVE_UP_SECONDS, ROOT, Site

LARGE = b"x" * 30_000_000


def application(environ, start_response):
    body = LARGE if environ["PATH_INFO"] == "/large" else environ["wsgi.input"].read()
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]


@pytest.fixture
def connect(request):
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as connections:
        server = Server(listener, application, **getattr(request, "param", {}))
        thread = Thread(target=server.serve, daemon=True)
        thread.start()
        yield lambda: connections.enter_context(
            closing(HTTPConnection(*listener.getsockname(), timeout=GIVE_UP_SECONDS))
        )

        def close_all():
            for channel in list(server.channels.values()):
                channel.close()

        server.waitress.trigger.pull_trigger(close_all)
        thread.join(GIVE_UP_SECONDS)


def echo(connection, body=b"hello", path="/"):
    connection.request("POST", path, body)
    return connection.getresponse().read()


def test_each_idle_connection_is_heard_when_it_speaks_again(connect):
    connections = [connect() for _ in range(50)]
    for word in (b"first", b"second"):
        assert {echo(connection, word) for connection in connections} == {word}


def test_a_new_connection_is_heard_in_the_place_of_a_closed_one(connect):
    for _ in range(50):
        connection = connect()
        assert echo(connection) == b"hello"
        connection.close()


def test_bodies_larger_than_any_buffer_pass_both_ways(connect):
    connection = connect()
    assert echo(connection, b"", "/large") == LARGE
    assert echo(connection, LARGE[:3_000_000]) == LARGE[:3_000_000]


def test_a_reader_who_stalls_holds_nobody_up(connect):
    connect().request("GET", "/large")
    assert echo(connect()) == b"hello"


@pytest.mark.parametrize("connect", [{"channel_timeout": 1, "cleanup_interval": 1}], indirect=True)
def test_an_idle_connection_is_closed_in_the_end(connect):
    connection = connect()
    echo(connection)
    assert connection.sock.recv(1) == b""


@pytest.mark.parametrize("connect", [{"connection_limit": 4}], indirect=True)
def test_a_full_server_accepts_again_when_a_connection_closes(connect):
    # The listener and waitress's own pipe count as two.
    first, second, waiting = connect(), connect(), connect()
    assert echo(first) == echo(second)
    waiting.request("POST", "/", b"at last")
    first.close()
    assert waiting.getresponse().read() == b"at last"


def test_a_reply_to_head_has_no_body_to_be_taken_for_the_next_reply(connect):
    connection = connect()
    connection.request("HEAD", "/large")
    reply = connection.getresponse()
    assert (reply.getheader("Content-Length"), reply.read()) == (str(len(LARGE)), b"")
    assert echo(connection) == b"hello"


def test_requests_sent_together_are_answered_in_order(connect):
    connection = connect()
    connection.connect()
    post = b"POST / HTTP/1.1\r\nContent-Length: 3\r\n%s\r\n<%d>"
    connection.send(post % (b"", 1) + post % (b"", 2) + post % (b"Connection: close\r\n", 3))
    with connection.sock.makefile("rb") as replies:
        assert re.findall(rb"<(\d)>", replies.read()) == [b"1", b"2", b"3"]


def test_a_client_that_asks_first_is_told_to_send_its_body(connect):
    connection = connect()
    connection.request("POST", "/", headers={"Content-Length": "5", "Expect": "100-continue"})
    assert connection.sock.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    connection.send(b"hello")
    assert connection.getresponse().read() == b"hello"


LIMITED = """
import resource, socket, sys, django
resource.setrlimit(resource.RLIMIT_NOFILE, (256, int(sys.argv[1])))
django.setup()
from salient.one_process import Server
server = Server(socket.create_server(("127.0.0.1", 0)))
print(server.waitress.adj.connection_limit, resource.getrlimit(resource.RLIMIT_NOFILE)[0])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files")
@pytest.mark.parametrize(("ceiling", "connections"), [(256, 128), (1024, 896), (4096, 1000)])
def test_connections_leave_files_for_the_database(tmp_path, ceiling, connections):
    """A terminal on macOS starts with room for 256 files."""
    environment = Site(tmp_path, DJANGO_SETTINGS_MODULE="salient.settings").environment
    command = [sys.executable, "-c", LIMITED, str(ceiling)]
    limit, files = map(int, subprocess.check_output(command, env=environment, cwd=ROOT).split())
    assert limit == connections <= files - 128
