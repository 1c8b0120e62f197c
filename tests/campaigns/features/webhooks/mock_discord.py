"""A stand-in for Discord on loopback, over real TLS."""

import json
import ssl
import subprocess
from contextlib import contextmanager
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

TOKEN = "very-secret_token"


class Channel(BaseHTTPRequestHandler):
    def do_POST(self):
        body, picture = self.rfile.read(int(self.headers["Content-Length"])), None
        if (kind := self.headers["Content-Type"]).startswith("multipart"):
            form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            body, picture = (part.get_payload(decode=True) for part in form.get_payload())
        self.server.calls.append(SimpleNamespace(**json.loads(body), path=self.path, png=picture))
        self.server.meanwhile()
        answers = self.server.answers
        status, headers, reply = answers.pop(0) if answers else (200, {}, b"{}")
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(reply)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *args):
        pass


@contextmanager
def mock_discord(folder):
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
        "-subj /CN=mock -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(
        [*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), Channel) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.calls, server.answers, server.meanwhile = [], [], lambda: None
        server.certificate, server.host = certificate, f"127.0.0.1:{server.server_port}"
        server.address = f"https://{server.host}/api/webhooks/123456/{TOKEN}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
