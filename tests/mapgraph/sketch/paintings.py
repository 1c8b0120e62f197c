"""Pictures of maps whose true regions are known."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from shapely.geometry import Polygon, box

# Uneven on purpose: the nearest click is the wrong answer for much of each region.
REGIONS = [
    Polygon([(60, 60), (620, 60), (560, 200), (640, 330), (60, 330)]),
    Polygon([(620, 60), (840, 60), (840, 330), (640, 330), (560, 200)]),
    box(60, 330, 220, 540),
    box(220, 330, 840, 540),
]
CLICKS = [(110, 110), (700, 280), (180, 380), (780, 490)]


def painted(regions=REGIONS, numbers=CLICKS, size=(900, 600), grain=6, kind="JPEG", line=3):
    """Inked borders on one colour of land, in a sea, with painted numbers and a photo's grain."""
    picture = Image.new("RGB", size, (150, 185, 200))
    pen = ImageDraw.Draw(picture)
    for region in regions:
        pen.polygon(region.exterior.coords, fill=(225, 210, 170))
    for region in regions:
        pen.line(region.exterior.coords, fill=(60, 45, 30), width=line)
    for number, at in enumerate(numbers, start=1):
        pen.text(at, str(number), fill=(40, 30, 20), font=ImageFont.load_default(22), anchor="mm")
    noise = np.random.default_rng(1).normal(0, grain, (*size[::-1], 1))
    return encoded(
        Image.fromarray((np.asarray(picture) + noise).clip(0, 255).astype("uint8")), kind
    )


def encoded(picture, kind="PNG", **options):
    output = io.BytesIO()
    picture.save(output, kind, **options)
    return output.getvalue()


def likeness(shape, truth):
    return shape.intersection(truth).area / shape.union(truth).area
