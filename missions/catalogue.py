"""The missions that come with Salient: one TOML file each in `data/`, named for its slug.

Their texts are English, and go through gettext when they are shown. No Django here.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from missions.rules.tracker import Tracker

DATA = Path(__file__).parent / "data"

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


@cache
def catalogue() -> dict[str, Mission]:
    return {
        path.stem: msgspec.convert(
            {**msgspec.toml.decode(path.read_bytes()), "slug": path.stem}, Mission
        )
        for path in sorted(DATA.glob("*.toml"))
    }


@cache
def special_rules() -> dict[str, Section]:
    return {
        path.stem: msgspec.toml.decode(path.read_bytes(), type=Section)
        for path in sorted(DATA.glob("special-rules/*.toml"))
    }


def translatable_texts() -> Iterator[str]:
    """Every text of the data files that a reader sees, once each, for a translator's catalogue."""
    texts: list[str] = []
    sections = list(special_rules().values())
    for mission in catalogue().values():
        texts += [mission.name, mission.summary, mission.credit]
        texts += [objective.name for objective in mission.objectives]
        sections += mission.sections
        if mission.diagram:
            texts += [mission.diagram.caption, *(mark.label for mark in mission.diagram.marks)]
    for section in sections:
        texts += [section.title, section.text]
    yield from dict.fromkeys(filter(None, texts))


def tracker_for(mission: Mission) -> Tracker[Any]:
    if not mission.tracker:
        return import_module("missions.rules.objectives").Objectives(mission)
    module, _, name = mission.tracker.rpartition(".")
    return getattr(import_module(f"missions.rules.{module}"), name)()
