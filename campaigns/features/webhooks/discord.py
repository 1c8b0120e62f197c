"""One call to a Discord webhook, and what its answer means."""

import json
import logging
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from http.client import HTTPSConnection
from importlib.metadata import version

import msgspec
from django.conf import settings

from rulekit.refusal import Malformed
from web import calls

ADDRESS = re.compile(
    r"https://(?P<host>[A-Za-z0-9.-]{1,100}(:\d{1,5})?)"
    r"/api(/v\d{1,2})?(?P<webhook>/webhooks/\d{1,25}/[\w-]{1,200})"
    r"(\?(?P<thread>thread_id=\d{1,25}))?",
    re.ASCII,
)
# Whatever was pasted. With no version Discord answers as v6, whose waits are in milliseconds.
API = "/api/v10"
LARGEST_PICTURE = 8 * 1024 * 1024
SUPPRESS_EMBEDS = 1 << 2
# Discord's codes for words or a picture that it blocks, and will block again.
BLOCKED_CONTENT = {20009, 200000, 240000}
# And for a channel or thread that takes no post at all as it is addressed.
CLOSED_CHANNEL = {10003, 40067, 50083, 160005, 220001, 220002, 220003}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answer:
    # Blank on success.
    problem: str = ""
    status: int | None = None
    # The seconds for which Discord wants no further call.
    wait: float = 0


class _Said(msgspec.Struct):
    code: int = 0
    retry_after: float = 0


def check_address(address: str) -> re.Match[str]:
    """Matched whole, so that no parser can find another host in it than the one checked."""
    parts = ADDRESS.fullmatch(address)
    if parts is None:
        raise Malformed("not_a_webhook")
    if parts["host"].lower() not in settings.WEBHOOK_HOSTS:
        raise Malformed("webhook_host", hosts=", ".join(settings.WEBHOOK_HOSTS) or "–")
    return parts


def send(
    address: str, text: str, picture: bytes | None = None, pinged: Sequence[str] = ()
) -> Answer:
    """Only the ids in `pinged` are pinged, whatever the text holds."""
    try:
        parts = check_address(address)
    except Malformed:
        return Answer("host")
    # Without `wait`, Discord reports success before it has saved the message.
    target = f"{API}{parts['webhook']}?wait=true"
    if parts["thread"]:
        target += f"&{parts['thread']}"
    content_type, body = _body(text, picture, pinged)
    agent = f"DiscordBot ({settings.SITE_URL or 'salient'}, {version('salient')})"
    headers = {"Content-Type": content_type, "User-Agent": agent}
    connection = HTTPSConnection(parts["host"], timeout=calls.TIMEOUT_SECONDS)
    try:
        return _answer(calls.post(connection, target, body, headers))
    except calls.NoReply as failure:
        return Answer("certificate" if failure.bad_certificate else "unreachable")


def _body(text: str, picture: bytes | None, pinged: Sequence[str]) -> tuple[str, bytes]:
    allowed = {"parse": [], "users": sorted(set(pinged))} if pinged else {"parse": []}
    message = {"content": text, "allowed_mentions": allowed, "flags": SUPPRESS_EMBEDS}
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


def _answer(reply: calls.Reply) -> Answer:
    try:
        said = msgspec.json.decode(reply.body, type=_Said)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        said = _Said()
    wait = reply.retry_after or calls.seconds(said.retry_after)
    if reply.headers.get("X-RateLimit-Remaining") == "0":
        wait = max(wait, calls.seconds(reply.headers.get("X-RateLimit-Reset-After")))
    if problem := _problem(reply.status, said.code):
        log.warning("Discord answered a post with status %s, code %s", reply.status, said.code)
    return Answer(problem, reply.status, wait)


def _problem(status: int, code: int) -> str:
    if status == 404:
        return "gone"
    if status == 429:
        return "rate_limit"
    if code in BLOCKED_CONTENT or status == 413:
        return "blocked"
    if status in (401, 403):
        return "forbidden"
    if status == 400 and code not in CLOSED_CHANNEL:
        return "rejected"
    return {2: "", 3: "redirect", 4: "refused"}.get(status // 100, "server")
