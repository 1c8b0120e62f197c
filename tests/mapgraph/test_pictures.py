import io
from random import Random

import numpy as np
import pytest
from PIL import Image

from mapgraph.pictures import reencoded
from mapgraph.remarks import MapError
from tests.mapgraph.sketch.paintings import encoded, painted


def opened(data):
    return Image.open(io.BytesIO(reencoded(data)[0]))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_only_the_pixels_are_kept(kind):
    kept, width, height = reencoded(painted(kind=kind) + b"<script>stowaway</script>")
    assert (kept[8:12], width, height) == (b"WEBP", 900, 600)
    assert b"stowaway" not in kept


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = opened(encoded(Image.new("RGB", (300, 100)), "JPEG", exif=exif))
    assert picture.size == (100, 300)
    assert not picture.getexif()


@pytest.mark.parametrize(
    ("picture", "level"),
    [
        (Image.new("RGBA", (60, 60), (0, 0, 0, 0)), 255),
        (Image.fromarray(np.full((60, 60), 32768, "uint16")), 128),
    ],
    ids=["transparent", "sixteen bits"],
)
def test_unusual_pixels_come_out_as_they_look(picture, level):
    assert opened(encoded(picture)).convert("L").getpixel((5, 5)) == pytest.approx(level, abs=3)


def test_a_large_picture_is_reduced():
    assert opened(encoded(Image.new("L", (5600, 200)))).size == (2800, 100)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: encoded(Image.new("1", (7100, 7100))), "50 megapixels"),
        (lambda: painted() + bytes(20 * 1024 * 1024), "20 MB"),
        (lambda: painted()[:2000], "damaged"),
        (lambda: encoded(Image.new("RGB", (60, 60)), "GIF"), "not a PNG, JPEG or WebP"),
        (lambda: encoded(Image.new("RGB", (10, 60))), "too small"),
    ],
)
def test_a_picture_that_cannot_be_used_says_why(make, message):
    with pytest.raises(MapError, match=message):
        reencoded(make())


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.usefixtures("no_child_processes")
def test_a_corrupted_picture_is_read_or_refused(kind):
    rng, whole, refused = Random(7), painted([], [], size=(80, 60), kind=kind), 0
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 4)):
            data[rng.randrange(min(len(data), 300))] = rng.randrange(256)
        try:
            assert reencoded(bytes(data))[0][8:12] == b"WEBP"
        except MapError:
            refused += 1
    assert refused
