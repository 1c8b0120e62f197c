import math
from random import Random

from mapgraph.native import Terrain


class Swell:
    """A smooth random surface between about -1 and 1: a sum of waves of roughly one length."""

    def __init__(self, rng: Random, scale: float, waves: int = 6) -> None:
        self._waves = []
        for _ in range(waves):
            heading, pitch = rng.uniform(0, math.tau), rng.uniform(1.2, 3.4) / scale
            self._waves.append(
                (math.cos(heading) * pitch, math.sin(heading) * pitch, rng.uniform(0, math.tau))
            )

    def __call__(self, x: float, y: float) -> float:
        total = sum(math.sin(dx * x + dy * y + phase) for dx, dy, phase in self._waves)
        return total / math.sqrt(2 * len(self._waves))


class Relief:
    """Terrain in natural-looking patches. It tints the map and has no effect on the rules."""

    def __init__(self, rng: Random, scale: float) -> None:
        self._height, self._rain = Swell(rng, scale), Swell(rng, scale)

    def terrain(self, x: float, y: float) -> Terrain:
        height, rain = self._height(x, y), self._rain(x, y)
        if height > 0.6:
            return "mountains"
        if height > 0.3:
            return "tundra" if rain > 0.4 else "hills"
        if rain > 0.2:
            return "marsh" if height < -0.5 else "forest"
        return "desert" if rain < -0.5 else "plain"
