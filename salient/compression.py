"""Gzip that compresses each piece of a map once, however many pages it is sent in.

A map is most of its page, and every tag around it would copy it. So `{% layer %}` leaves only a
mark in the page, and the middleware puts the pieces in as it compresses the rest.
"""

import secrets
import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers
from zlib_ng import zlib_ng

# Random, and never sent, so that no user's text can hold it.
MARK = f"<!--layer {secrets.token_hex(8)} "
QUICK, THOROUGH = 1, 6
SHORTEST = 1000
LONG_PIECE = 12_000
# Its flag says that a file name follows.
HEADER = b"\x1f\x8b\x08\x08\0\0\0\0\0\xff"
LAST_BLOCK = b"\x03\0"

Layer = Sequence[str]


def set_aside(request: HttpRequest | None, layer: Layer) -> str:
    """What stands for this layer in a page: a mark, or the layer itself outside the middleware."""
    layers: list[Layer] | None = getattr(request, "layers", None)
    if layers is None:
        return "".join(layer)
    layers.append(layer)
    return f"{MARK}{len(layers) - 1}-->"


def _parts(content: bytes, layers: Sequence[Layer]) -> Iterator[bytes | str]:
    """The page's own bytes, and between them the pieces of its layers."""
    first, *marked = content.split(MARK.encode()) if layers else [content]
    yield first
    for part in marked:
        number, _, rest = part.partition(b"-->")
        yield from layers[int(number)]
        yield rest


class Packed(NamedTuple):
    """Ends on a whole byte and refers to nothing before it, so parts can be joined."""

    blocks: bytes
    check: int
    size: int


def _packed(part: bytes, level: int) -> Packed:
    if len(part) < SHORTEST:
        # A stored block: starting a compressor costs more than it would save.
        blocks = struct.pack("<BHH", 0, len(part), len(part) ^ 0xFFFF) + part
    else:
        packer = zlib_ng.compressobj(level, wbits=-zlib_ng.MAX_WBITS)
        blocks = packer.compress(part) + packer.flush(zlib_ng.Z_SYNC_FLUSH)
    return Packed(blocks, zlib_ng.crc32(part), len(part))


def _piece(text: str) -> Packed:
    return _packed(text.encode(), THOROUGH)


_short_piece, _long_piece = lru_cache(maxsize=1024)(_piece), lru_cache(maxsize=64)(_piece)


def gzipped(content: bytes, layers: Sequence[Layer] = ()) -> bytes:
    # A name of random length, as Django gives, so that a reply's size does not betray its secrets.
    reply = [HEADER, b"a" * secrets.randbelow(GZipMiddleware.max_random_bytes), b"\0"]
    check = size = 0
    for part in _parts(content, layers):
        if isinstance(part, str):
            packed = (_short_piece if len(part) < LONG_PIECE else _long_piece)(part)
        else:
            packed = _packed(part, QUICK)
        reply.append(packed.blocks)
        # Python's own zlib cannot do this, and would have to read the whole map again.
        check = zlib_ng.crc32_combine(check, packed.check, packed.size)
        size += packed.size
    return b"".join([*reply, LAST_BLOCK, struct.pack("<II", check, size & 0xFFFFFFFF)])


def whole(content: bytes, layers: Sequence[Layer]) -> bytes:
    parts = _parts(content, layers)
    return b"".join(part.encode() if isinstance(part, str) else part for part in parts)


class Compression(GZipMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.layers = []  # type: ignore[attr-defined]

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not (
            isinstance(response, HttpResponse)
            and response.get("Content-Type", "").startswith(("text/html", "application/json"))
            and not response.has_header("Content-Encoding")
        ):
            return super().process_response(request, response)
        layers: list[Layer] = request.layers  # type: ignore[attr-defined]
        if not layers and len(response.content) < SHORTEST:
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            response.content = gzipped(response.content, layers)
            response["Content-Encoding"] = "gzip"
            if response.get("ETag", "").startswith('"'):
                response["ETag"] = f"W/{response['ETag']}"
        else:
            response.content = whole(response.content, layers)
        response["Content-Length"] = len(response.content)
        return response
