"""Uploaded pictures. Only their pixels are kept: no metadata, and nothing that could run."""

import io
import warnings

from PIL import Image, ImageOps

from mapgraph.remarks import MapError
from rulekit.text import gettext_noop

FORMATS = ("PNG", "JPEG", "WEBP")
MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 50_000_000
SMALLEST_SIDE = 50
# Sharp when zoomed in on a projector, and still light enough for a phone.
LONGEST_SIDE = 2800


def is_picture(data: bytes) -> bool:
    webp = data[:4] == b"RIFF" and data[8:12] == b"WEBP"
    return webp or data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))


def reencoded(data: bytes, longest_side: int = LONGEST_SIDE) -> tuple[bytes, int, int]:
    """The picture as WebP, upright and on white, with its width and height."""
    if len(data) > MAX_BYTES:
        raise MapError(gettext_noop("This picture is over the limit of 20 MB."))
    if not is_picture(data):
        raise MapError(gettext_noop("This is not a PNG, JPEG or WebP picture."))
    try:
        picture = _pixels(data, longest_side)
    except (OSError, ValueError, SyntaxError, EOFError):
        raise MapError(gettext_noop("This picture is damaged, or was cut short.")) from None
    if min(picture.size) < SMALLEST_SIDE:
        raise MapError(
            gettext_noop("This picture is too small: each side needs %(least)s pixels."),
            least=SMALLEST_SIDE,
        )
    return as_webp(picture), picture.width, picture.height


def as_webp(picture: Image.Image) -> bytes:
    output = io.BytesIO()
    picture.save(output, "WEBP", quality=84, method=2)
    return output.getvalue()


def _pixels(data: bytes, longest_side: int) -> Image.Image:
    too_large = MapError(gettext_noop("This picture is over the limit of 50 megapixels."))
    try:
        with warnings.catch_warnings(action="ignore"):
            source = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    # Only the header has been read so far, so this refusal is quick.
    if source.width * source.height > MAX_PIXELS:
        raise too_large
    source.draft("RGB", (longest_side, longest_side))
    picture: Image.Image = ImageOps.exif_transpose(source)
    if picture.mode.startswith("I"):
        # Sixteen-bit scans would otherwise be clipped to white.
        picture = picture.convert("I").point(lambda level: level / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((longest_side, longest_side))
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper
