"""A real Caddy with deploy/Caddyfile: on loopback, with a certificate that only the test trusts."""

import socket
import ssl
from http.client import HTTPConnection

from tests.processes import GIVE_UP_SECONDS, ROOT, free_port

NAME = "club.example"
OPTIONS = """{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
	http_port %(spare)s
	servers {
		protocols h1 h2
	}
}
import "%(caddyfile)s"
"""


class Caddy:
    def __init__(self):
        self.port = free_port()
        self.address = f"https://{NAME}:{self.port}"

    def start(self, site, port):
        folder = site.folder / "caddy"
        folder.mkdir()
        options = OPTIONS % {"spare": free_port(), "caddyfile": ROOT / "deploy/Caddyfile"}
        (folder / "Caddyfile").write_text(options)
        environment = {
            "PATH": site.environment["PATH"],
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)),
            "SALIENT_URL": self.address,
            "SALIENT_SERVER": f"127.0.0.1:{port}",
        }
        site.spawn(["caddy", "run", "--config", folder / "Caddyfile"], environment)
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        site.wait_until(self._answers)

    def connect(self):
        """The name is never looked up."""
        trusting = ssl.create_default_context(cafile=self.authority)
        connection = HTTPConnection(NAME, self.port)
        connection.auto_open = False
        with socket.create_connection(("127.0.0.1", self.port), GIVE_UP_SECONDS) as plain:
            connection.sock = trusting.wrap_socket(plain, server_hostname=NAME)
        return connection

    def _answers(self):
        try:
            self.connect().close()
        except OSError:
            return False
        return True
