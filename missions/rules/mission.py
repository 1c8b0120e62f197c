"""A mission, as the catalogue and an organiser write it."""

from typing import Literal

from msgspec import Struct

Game = Literal["art-de-la-guerre", "dystopian-wars", "les-trois-couleurs", "campaign"]
Point = tuple[float, float]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    # Paragraphs, lists and emphasis, in Markdown.
    text: str


class Mark(Struct, frozen=True, forbid_unknown_fields=True):
    """Something on a diagram. `points` are a zone's corners, a line's ends or a spot's centre."""

    kind: Literal["zone", "line", "measure", "arrow", "spot", "label"]
    points: tuple[Point, ...]
    label: str = ""
    tone: Literal["a", "b", "neutral", "terrain", "water", "objective"] = "neutral"
    radius: float = 0


class Diagram(Struct, frozen=True, forbid_unknown_fields=True):
    """The table from above, in the game's own unit, with y growing downwards."""

    width: float
    height: float
    caption: str
    marks: tuple[Mark, ...]


class Objective(Struct, frozen=True, forbid_unknown_fields=True):
    """Scored at the table. `limit` is how often one side can score it."""

    name: str
    points: int
    limit: int | None = None


class Mission(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    slug: str
    name: str
    game: Game
    summary: str
    credit: str
    # A class under `missions.rules`, as "module.Class". Blank counts the `objectives`.
    tracker: str = ""
    sections: tuple[Section, ...]
    diagram: Diagram | None = None
    objectives: tuple[Objective, ...] = ()
    # For the objectives' tracker: how many turns the game lasts.
    turns: int | None = None
    # The slugs of special rules in `data/special-rules/`.
    special_rules: tuple[str, ...] = ()
    # An organiser wrote it, so its texts are never translated.
    own: bool = False
    # Not offered to a campaign in another setting.
    science_fiction: bool = False

    @property
    def has_brief(self) -> bool:
        return bool(self.sections or self.objectives or self.diagram or self.own)
