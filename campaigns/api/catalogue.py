"""What there is to choose from when setting up a campaign or an army."""

from typing import Annotated

from django.http import Http404
from django.utils.translation import gettext
from msgspec import Meta, Struct

from accounts.endpoint import AccountEndpoint
from campaigns.api.base import RulesEndpoint
from campaigns.rules.options import PRESETS, Options, Preset
from campaigns.services.specs import Capacity
from mapgraph.drawing.heraldry import COLOURS, EMBLEMS
from mapgraph.generators.catalogue import GENERATORS
from mapgraph.native import Map
from rulekit.refusal import Forbidden
from web.api.endpoint import operation


class PresetOptions(Struct, frozen=True):
    id: Preset
    options: Options


class Colour(Struct, frozen=True):
    id: str
    name: str
    fill: str
    ink: str


class Emblem(Struct, frozen=True):
    """`path` is SVG path data on a 24-unit square."""

    id: str
    name: str
    path: str


class Heraldry(Struct, frozen=True):
    colours: list[Colour]
    emblems: list[Emblem]


class GeneratorQuery(Struct, frozen=True):
    players: Capacity
    seed: Annotated[int, Meta(ge=0, le=2**53)] = 0


class PresetsView(AccountEndpoint):
    @operation()
    def get(self) -> list[PresetOptions]:
        """Ready-made `options` for a new campaign, the recommended one first."""
        return [PresetOptions(preset, options) for preset, options in PRESETS.items()]


class HeraldryView(AccountEndpoint):
    @operation()
    def get(self) -> Heraldry:
        """The colours and emblems that an army may take."""
        return Heraldry(
            [Colour(key, gettext(c.name), c.fill, c.ink) for key, c in COLOURS.items()],
            [Emblem(key, gettext(e.name), e.path) for key, e in EMBLEMS.items()],
        )


class GeneratorView(RulesEndpoint):
    @operation(login=True)
    def get(self, kind: str, query: GeneratorQuery) -> Map:
        """For organisers: a `continent` or `hexes`. The same players and seed give the same map."""
        if kind not in GENERATORS:
            raise Http404
        # A large map takes seconds to make, so it is kept to those who could use it.
        if not self.account.may_organise:
            raise Forbidden("may_not_create")
        return GENERATORS[kind](query.players, query.seed)
