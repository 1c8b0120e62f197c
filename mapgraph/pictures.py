"""Uploaded pictures. Only their pixels are kept: no metadata, and nothing that could run."""

import io
import warnings
from collections.abc import Callable, Sequence

from PIL import Image, ImageDraw, ImageOps

from mapgraph.remarks import MapError
from rulekit.capped import OverCap, Result, run_capped
from rulekit.text import gettext_noop

FORMATS = ("PNG", "JPEG", "WEBP")
MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 50_000_000
SMALLEST_SIDE = 50
# Sharp when zoomed in on a projector, and still light enough for a phone.
LONGEST_SIDE = 2800
# The largest WebP is the hungriest: its decoder holds four copies of the pixels.
MEGABYTES = 1024
SECONDS = 90

Ring = Sequence[tuple[float, ...]]


def is_picture(data: bytes) -> bool:
    webp = data[:4] == b"RIFF" and data[8:12] == b"WEBP"
    return webp or data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))


def reencoded(data: bytes, longest_side: int = LONGEST_SIDE) -> tuple[bytes, int, int]:
    """The picture as WebP, upright and on white, with its width and height."""
    return in_sizes(data, longest_side)[0]


def in_sizes(data: bytes, *longest_sides: int) -> list[tuple[bytes, int, int]]:
    """As `reencoded`, for each side from the largest down, decoding only once.

    A size at which a long panorama would come out too thin repeats the one before.
    """
    if len(data) > MAX_BYTES:
        raise MapError(gettext_noop("This picture is over the limit of 20 MB."))
    if not is_picture(data):
        raise MapError(gettext_noop("This is not a PNG, JPEG or WebP picture."))
    return decoding(_in_sizes, data, longest_sides)


def decoding(work: Callable[..., Result], *args: object) -> Result:
    """Runs `work` in a child process: a file of a few bytes can ask for a gigabyte of pixels."""
    try:
        return run_capped(work, *args, megabytes=MEGABYTES, seconds=SECONDS)
    except OverCap:
        raise MapError(
            gettext_noop("This picture needs more memory or time than the site has. Reduce it.")
        ) from None


def _in_sizes(data: bytes, longest_sides: tuple[int, ...]) -> list[tuple[bytes, int, int]]:
    try:
        picture = _pixels(data, longest_sides[0])
    except (OSError, ValueError, SyntaxError, EOFError):
        raise MapError(gettext_noop("This picture is damaged, or was cut short.")) from None
    if min(picture.size) < SMALLEST_SIDE:
        raise MapError(
            gettext_noop("This picture is too small: each side needs %(least)s pixels."),
            least=SMALLEST_SIDE,
        )
    made: list[tuple[bytes, int, int]] = []
    for side in longest_sides:
        picture.thumbnail((side, side))
        is_too_thin = min(picture.size) < SMALLEST_SIDE
        made.append(made[-1] if is_too_thin else (as_webp(picture), *picture.size))
    return made


def painted_over(picture: bytes, patches: Sequence[Sequence[Ring]], colour: str) -> bytes:
    """Each patch is an outline, then its holes, in fractions of the width and the height."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    mask = Image.new("1", image.size)
    pen = ImageDraw.Draw(mask)
    for rings in patches:
        for at, ring in enumerate(rings):
            pen.polygon([(x * image.width, y * image.height) for x, y in ring], fill=int(at == 0))
    image.paste(colour, mask=mask)
    return as_webp(image)


def as_webp(picture: Image.Image) -> bytes:
    output = io.BytesIO()
    picture.save(output, "WEBP", quality=84, method=2)
    return output.getvalue()


def _pixels(data: bytes, longest_side: int) -> Image.Image:
    too_large = MapError(gettext_noop("This picture is over the limit of 50 megapixels."))
    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    # Only the header has been read so far, so this refusal is quick.
    if picture.width * picture.height > MAX_PIXELS:
        raise too_large
    picture.draft("RGB", (longest_side, longest_side))
    # One name throughout, so that each copy frees the last, and the decoder with it.
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):
        # Sixteen-bit scans would otherwise be clipped to white.
        picture = picture.convert("I").point(lambda level: level / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((longest_side, longest_side))
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper
