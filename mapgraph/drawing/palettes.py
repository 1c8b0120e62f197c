"""Each setting's ground. The style sheet has the same seas, and their colours by night."""

from typing import NamedTuple

from rulekit.setting import Setting


class Palette(NamedTuple):
    land: str
    sea: str
    border: str
    coast: str
    # A picture's title band.
    band: str
    # Strokes along the coast, widest first: a colour, a width and an opacity.
    shallows: tuple[tuple[str, float, float], ...]
    # How far each terrain's tint is drawn towards `land`, from 0 to 1.
    wash: float = 0

    def washed(self, colour: str) -> str:
        pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(self.land[1:]), strict=True)
        return "#" + bytes(round(own + (land - own) * self.wash) for own, land in pairs).hex()


_CHART_SEA, _ENGRAVED = "#d8d3bb", "#6f6247"
PALETTES: dict[Setting, Palette] = {
    "science_fiction": Palette(
        land="#e9dfc1",
        sea="#a7c3c4",
        border="#5f5540",
        coast="#4d4631",
        band="#2a251b",
        shallows=(("#fff", 44, 0.12), ("#fff", 26, 0.16), ("#fff", 11, 0.25)),
    ),
    "fantasy": Palette(
        land="#cfe0ac",
        sea="#5f6ba6",
        border="#40583a",
        coast="#2b2a55",
        band="#2c2350",
        shallows=(("#9fe6e0", 60, 0.14), ("#9fe6e0", 34, 0.22), ("#e4fff2", 12, 0.5)),
        wash=0.5,
    ),
    # An engraver's water lines: each is a stroke, with all but its edges painted over by the next.
    "historical": Palette(
        land="#ecd3a0",
        sea=_CHART_SEA,
        border="#6b4a2b",
        coast="#4a2e18",
        band="#5a2420",
        shallows=tuple(
            stroke
            for width, opacity in ((50, 0.25), (32, 0.4), (19, 0.55), (9, 0.7))
            for stroke in ((_ENGRAVED, width, opacity), (_CHART_SEA, width - 1.8, 1))
        ),
        wash=0.55,
    ),
}
