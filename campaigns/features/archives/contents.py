"""An archive on its way out or in, whichever kind of file holds it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaigns.features.archives.format import ArchivedBattle, ArchivedEntry, Outline, Settings
from campaigns.features.archives.shelf import Shelf


@dataclass(frozen=True)
class Contents:
    """Battles and entries are shelved from 1, with no gap."""

    outline: Outline
    battles: Shelf[ArchivedBattle]
    journal: Shelf[ArchivedEntry]
    # A photo's data, by its battle's place on the shelf and its own in that battle, both from 1.
    photo: Callable[[int, int], bytes]


def missions_named(settings: Settings, played: Iterable[str]) -> set[str]:
    seasons = (slug for season in settings.story for slug in season.missions)
    return {*settings.mission_pool.missions, *seasons, *played}
