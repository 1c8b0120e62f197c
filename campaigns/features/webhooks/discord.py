"""One call to a Discord webhook. `http.client` follows no redirect and logs no address."""

import json
import re
import secrets
from dataclasses import dataclass
from http.client import HTTPException, HTTPResponse, HTTPSConnection
from importlib.metadata import version

from django.conf import settings

from rulekit.refusal import Malformed

ADDRESS = re.compile(
    r"https://(?P<host>[A-Za-z0-9.-]{1,100}(:\d{1,5})?)"
    r"(?P<path>/api(/v\d{1,2})?/webhooks/\d{1,25}/[\w-]{1,200})"
    r"(\?(?P<thread>thread_id=\d{1,25}))?",
    re.ASCII,
)
TIMEOUT_SECONDS = 10
LARGEST_PICTURE = 8 * 1024 * 1024
LONGEST_WAIT_SECONDS = 7 * 24 * 3600
SUPPRESS_EMBEDS = 1 << 2


@dataclass(frozen=True)
class Answer:
    # Blank on success.
    problem: str = ""
    status: int | None = None
    # The seconds for which Discord wants no further call.
    wait: float = 0


def check_address(address: str) -> re.Match[str]:
    """Matched whole, so that no parser can find another host in it than the one checked."""
    parts = ADDRESS.fullmatch(address)
    if parts is None:
        raise Malformed("not_a_webhook")
    if parts["host"].lower() not in settings.WEBHOOK_HOSTS:
        raise Malformed("webhook_host", hosts=", ".join(settings.WEBHOOK_HOSTS) or "–")
    return parts


def send(address: str, text: str, picture: bytes | None = None) -> Answer:
    try:
        parts = check_address(address)
    except Malformed:
        return Answer("host")
    # Without `wait`, Discord reports success before it has saved the message.
    target = f"{parts['path']}?wait=true" + (f"&{parts['thread']}" if parts["thread"] else "")
    content_type, body = _body(text, picture)
    agent = f"DiscordBot ({settings.SITE_URL or 'salient'}, {version('salient')})"
    connection = HTTPSConnection(parts["host"], timeout=TIMEOUT_SECONDS)
    try:
        connection.request(
            "POST", target, body, {"Content-Type": content_type, "User-Agent": agent}
        )
        return _answer(connection.getresponse())
    except (OSError, HTTPException):
        return Answer("unreachable")
    finally:
        connection.close()


def _body(text: str, picture: bytes | None) -> tuple[str, bytes]:
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    payload = json.dumps(message).encode()
    if picture is None or len(picture) > LARGEST_PICTURE:
        return "application/json", payload
    boundary = secrets.token_hex(16)
    head = f"--{boundary}\r\nContent-Disposition: form-data; {{}}\r\nContent-Type: {{}}\r\n"
    lines = [
        head.format('name="payload_json"', "application/json").encode(),
        payload,
        head.format('name="files[0]"; filename="map.png"', "image/png").encode(),
        picture,
        f"--{boundary}--\r\n".encode(),
    ]
    return f"multipart/form-data; boundary={boundary}", b"\r\n".join(lines)


def _answer(reply: HTTPResponse) -> Answer:
    status, wait = reply.status, _seconds(reply.getheader("Retry-After"))
    if reply.getheader("X-RateLimit-Remaining") == "0":
        wait = max(wait, _seconds(reply.getheader("X-RateLimit-Reset-After")))
    if status == 429:
        return Answer("rate_limit", status, max(wait, _retry_after(reply)))
    if status in (401, 403, 404):
        return Answer("gone", status)
    return Answer({2: "", 3: "redirect", 4: "refused"}.get(status // 100, "server"), status, wait)


def _retry_after(reply: HTTPResponse) -> float:
    try:
        return _seconds(json.loads(reply.read(2000))["retry_after"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return 0


def _seconds(value: str | float | None) -> float:
    try:
        seconds = float(value or 0)
    except ValueError:
        return 0
    return min(seconds, LONGEST_WAIT_SECONDS) if seconds > 0 else 0
