"""Growing a region from each click. Crossing a drawn line or a change of colour is costly."""

import io

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from mapgraph.sketch.marks import Seed

WORKING_SIDE = 640
# In working pixels: crossing one clear line costs as much as this long a walk on plain ground.
LINE_COST = 500
# The frame competes as sea from this far behind, so it wins only beyond a coast.
FRAME_HANDICAP = 0.9 * LINE_COST
THICKEST_LINE = 13
SEA = -1
ROUNDS = 6


def resistance(picture: bytes) -> np.ndarray:
    """The cost of entering each pixel of a reduced copy, beyond the step itself."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    reduction = WORKING_SIDE / max(image.size)
    size = (max(round(image.width * reduction), 8), max(round(image.height * reduction), 8))
    reduced = image.resize(size, Image.Resampling.LANCZOS).filter(ImageFilter.GaussianBlur(0.6))
    highest, lowest = (
        np.asarray(reduced.filter(extreme(3)), dtype=np.float32)
        for extreme in (ImageFilter.MaxFilter, ImageFilter.MinFilter)
    )
    contrast = (highest - lowest).max(axis=2)
    # Measured against the picture itself: its grain must cost nothing, however coarse it is.
    grain, clear = np.percentile(contrast, [55, 97])
    floor = grain * 1.5 + 3
    strength = ((contrast - floor) / max((clear - floor) * 0.6, 14)).clip(0, 1)
    # The middle of a thick line has no contrast, and a region would run along it like a road.
    strength[_ink(reduced)] = 1
    return (strength**2 * LINE_COST / 2.5).astype(np.float32)


def _ink(image: Image.Image) -> np.ndarray:
    """Pixels of narrow strokes that are far darker than the ground on both sides."""
    light = np.asarray(image, dtype=np.float32).max(axis=2)
    around = light
    for extreme in (np.max, np.min):
        around = np.pad(around, THICKEST_LINE // 2, mode="edge")
        for axis in (0, 1):
            around = extreme(sliding_window_view(around, THICKEST_LINE, axis), axis=-1)
    return np.asarray((light < around / 2) & (around - light > 60))


def grow(
    ground: np.ndarray, seeds: list[Seed], width: float, height: float, in_sea: bool = True
) -> np.ndarray:
    """Each pixel's seed, by its index, or `SEA`."""
    rows, columns = ground.shape
    cost, step = np.full(ground.shape, np.inf, np.float32), ground + 1
    labels = np.full(ground.shape, SEA, np.int32)
    if in_sea:
        cost[[0, -1], :] = cost[:, [0, -1]] = FRAME_HANDICAP
    spots = np.array([seed.at for seed in seeds]) * (columns / width, rows / height)
    spots = spots.clip(0, (columns - 1, rows - 1)).astype(int)
    for index, ((x, y), seed) in enumerate(zip(spots.tolist(), seeds, strict=True)):
        # People click on the painted number, whose strokes must not fence the seed in.
        gaps = np.abs(np.delete(spots, index, axis=0) - (x, y)).max(axis=1)
        reach = int(min(5, gaps.min(initial=99) / 5))
        patch = np.s_[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
        cost[patch], labels[patch] = 0, SEA if seed.sea else index
    for _ in range(ROUNDS):
        before = labels.copy()
        for turned in (np.flipud, np.asarray, np.rot90, np.transpose):
            _sweep(turned(cost), turned(labels), turned(step))
        if (before != labels).sum() < 5:
            break
    return labels


def _sweep(cost: np.ndarray, labels: np.ndarray, step: np.ndarray) -> None:
    """Carries the cheapest paths one row on at a time, straight and diagonally. In place."""
    whole, left, right = np.s_[:], np.s_[:-1], np.s_[1:]
    for row in range(1, len(cost)):
        for source, target, extra in ((whole, whole, 0), (left, right, 0.41), (right, left, 0.41)):
            offer = cost[row - 1, source] + step[row, target] + extra
            cheaper = offer < cost[row, target]
            np.copyto(cost[row, target], offer, where=cheaper)
            np.copyto(labels[row, target], labels[row - 1, source], where=cheaper)
