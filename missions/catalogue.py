"""The missions that come with Salient: one TOML file each in `data/`, named for its slug.

Their texts are English, and go through gettext when they are shown. No Django here.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from missions.rules.mission import Mission, Section
from missions.rules.tracker import Tracker

DATA = Path(__file__).parent / "data"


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
