"""What an organiser writes for each season. It is secret until that season opens."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from campaigns.rules.options import Points, Size
from campaigns.rules.pool import Slug
from mapgraph.native import MAX_SECTORS, SectorId
from mapgraph.site_kinds import SiteKey
from rulekit.text import PLAIN, Label, Name, Story

RuleText = Annotated[str, Meta(max_length=1000, pattern=PLAIN)]


class Artefact(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    sector: SectorId
    rule: RuleText = ""
    support: Points = 0
    points: Points = 0


class Season(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`rule`, `support_per_sector` and `missions` last for the season; the rest for good."""

    title: Label = ""
    story: Story = ""
    rule: RuleText = ""
    support_per_sector: Points | None = None
    missions: Annotated[tuple[Slug, ...], Meta(max_length=100)] = ()
    reveal: Annotated[tuple[SectorId, ...], Meta(max_length=MAX_SECTORS)] = ()
    sites: Annotated[dict[SectorId, SiteKey], Meta(max_length=200)] = {}
    artefacts: Annotated[tuple[Artefact, ...], Meta(max_length=50)] = ()
    army_points: Size | None = None


def size_set_by(story: Sequence[Season]) -> int | None:
    """The army points after these seasons, if any of them sets it."""
    return next((season.army_points for season in reversed(story) if season.army_points), None)


def revealed_by(story: Sequence[Season]) -> set[str]:
    return {sector for season in story for sector in season.reveal}


class ArtefactInPlay(Struct, frozen=True):
    """An artefact in play. It lies in `sector` or is with its `carrier`."""

    id: int
    name: str
    rule: str
    support: int
    points: int
    sector: str | None = None
    carrier: int | None = None
