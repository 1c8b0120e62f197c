import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from threading import Thread

import pytest

from salient.one_process import Server
from tests.processes import GIVE_UP_SECONDS, ROOT, Installation

LARGE = b"x" * 300_000


def application(environ, start_response):
    if environ["PATH_INFO"] == "/unchanged":
        start_response("304 Not Modified", [])
        return []
    body = LARGE if environ["PATH_INFO"] == "/large" else environ["wsgi.input"].read()
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]


@pytest.fixture
def connect():
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as connections:
        server = Server(listener, application)
        thread = Thread(target=server.serve, daemon=True)
        thread.start()
        yield lambda: connections.enter_context(
            closing(HTTPConnection(*listener.getsockname(), timeout=GIVE_UP_SECONDS))
        )

        def close_all():
            for channel in list(server.channels.values()):
                channel.close()

        # A server that was already awake may have closed the trigger too by the time it is pulled.
        with suppress(OSError):
            server.waitress.trigger.pull_trigger(close_all)
        thread.join(GIVE_UP_SECONDS)


def echo(connection, body=b"hello", path="/"):
    connection.request("POST", path, body)
    return connection.getresponse().read()


def test_a_reply_to_head_has_no_body_to_be_taken_for_the_next_reply(connect):
    connection = connect()
    connection.request("HEAD", "/large")
    reply = connection.getresponse()
    assert (reply.getheader("Content-Length"), reply.read()) == (str(len(LARGE)), b"")
    assert echo(connection) == b"hello"


def test_an_unchanged_reply_keeps_the_connection_open(connect):
    connection = connect()
    connection.request("GET", "/unchanged")
    reply = connection.getresponse()
    assert (reply.status, reply.will_close) == (304, False)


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
    environment = Installation(tmp_path, DJANGO_SETTINGS_MODULE="salient.settings").environment
    command = [sys.executable, "-c", LIMITED, str(ceiling)]
    limit, files = map(int, subprocess.check_output(command, env=environment, cwd=ROOT).split())
    assert limit == connections <= files - 128
