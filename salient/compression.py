"""Gzip that compresses each layer of a map once, however many pages it is sent in."""

import re
import secrets
import struct
import zlib
from functools import lru_cache

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers

REALMS = b'<g id="realms"'
BEFORE_SHAPE = re.compile(rb'(?=<g (?:fill-rule|class="front"))')
# Where the layers of templates/map.html that many readers share begin and end.
SHARED = (
    (b'<g id="ground"', REALMS),
    (REALMS, b'<g id="marks"'),
    (b'<g id="labels"', b'<g id="pieces"'),
    (b'<g id="pieces"', b"</sector-map>"),
)
QUICK, THOROUGH = 2, 6
SHORTEST = 1000
# Its flag says that a file name follows.
HEADER = b"\x1f\x8b\x08\x08\0\0\0\0\0\xff"
LAST_BLOCK = b"\x03\0"


def _deflated(part: bytes, level: int) -> bytes:
    """Ends on a whole byte and refers to nothing before it, so parts can be joined."""
    packer = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    return packer.compress(part) + packer.flush(zlib.Z_SYNC_FLUSH)


@lru_cache(maxsize=32)
def _layer(part: bytes) -> bytes:
    if not part.startswith(REALMS):
        return _deflated(part, THOROUGH)
    # A move changes one or two of its territories and fronts.
    return b"".join(map(_shape, BEFORE_SHAPE.split(part)))


@lru_cache(maxsize=1024)
def _shape(part: bytes) -> bytes:
    return _deflated(part, THOROUGH)


def gzipped(content: bytes) -> bytes:
    # A name of random length, as Django gives, so that a reply's size does not betray its secrets.
    parts = [HEADER, b"a" * secrets.randbelow(GZipMiddleware.max_random_bytes), b"\0"]
    done = 0
    for opening, closing in SHARED:
        start = content.find(opening, done)
        if start < 0 or (end := content.find(closing, start)) < 0:
            break
        if start > done:
            parts.append(_deflated(content[done:start], QUICK))
        parts.append(_layer(content[start:end]))
        done = end
    check = struct.pack("<II", zlib.crc32(content), len(content) & 0xFFFFFFFF)
    return b"".join([*parts, _deflated(content[done:], QUICK), LAST_BLOCK, check])


class Compression(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not (
            isinstance(response, HttpResponse)
            and response.get("Content-Type", "").startswith(("text/html", "application/json"))
            and len(response.content) >= SHORTEST
            and not response.has_header("Content-Encoding")
            and re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", ""))
        ):
            return super().process_response(request, response)
        patch_vary_headers(response, ["Accept-Encoding"])
        response.content = gzipped(response.content)
        response["Content-Length"] = len(response.content)
        response["Content-Encoding"] = "gzip"
        if response.get("ETag", "").startswith('"'):
            response["ETag"] = f"W/{response['ETag']}"
        return response
