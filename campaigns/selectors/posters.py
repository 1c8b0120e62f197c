"""A campaign's current map as a picture, in the active language. All of it is public."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.rules.moves import Phase
from campaigns.selectors.access import Viewer
from campaigns.selectors.cards import hands_of
from campaigns.selectors.pictures import public_picture
from campaigns.selectors.scene import scene_of
from campaigns.selectors.situation import Situation, read, version_stamp
from mapgraph.drawing.poster import Captions, Poster, png_apart, poster, poster_of_cards
from rulekit.turns import Busy
from web.keeping import if_kept, kept_in_turn

_visitor_waits = Lock()


def map_svg(situation: Situation) -> bytes:
    return _poster(situation).svg.encode()


def map_png(situation: Situation, subtitle: str = "") -> bytes:
    return png_apart(_poster(situation, subtitle))


def current_png(campaign: Campaign, viewer: Viewer) -> bytes:
    """Drawn once for each version. Visitors wait one at a time, so they cannot fill the queue."""
    name, stamp = f"png:{campaign.pk}:{get_language()}", version_stamp(campaign)
    drawn: bytes | None = if_kept(name, stamp)
    if drawn:
        return drawn
    with nullcontext() if viewer.is_member else _as_only_visitor():
        return kept_in_turn(name, stamp, lambda: map_png(read(campaign)))


@contextmanager
def _as_only_visitor() -> Iterator[None]:
    if not _visitor_waits.acquire(blocking=False):
        raise Busy
    try:
        yield
    finally:
        _visitor_waits.release()


def _poster(situation: Situation, subtitle: str = "") -> Poster:
    if situation.campaign.is_mapless:
        hands = hands_of(situation.map.native, scene_of(situation), situation.names)
        title, look = situation.campaign.name, situation.names.look
        return poster_of_cards(hands, title, subtitle or _moment(situation), look)
    campaign, layout = situation.campaign, situation.map.layout
    captions = Captions(
        title=campaign.name,
        subtitle=subtitle or _moment(situation),
        sites=situation.names.site_names(),
        front=_("Front line"),
        isolated=_("Isolated"),
        artefact=_("Artefact"),
    )
    behind = public_picture(campaign) if layout.backdrop else None
    return poster(layout, scene_of(situation), captions, behind)


def _moment(situation: Situation) -> str:
    campaign = situation.campaign
    phase = campaign.stage
    if campaign.phase in (Phase.LOBBY, Phase.DEPLOYMENT):
        return phase
    return _("Season %(season)s · Turn %(turn)s · %(phase)s") % {
        "season": situation.game.season,
        "turn": campaign.turn,
        "phase": phase,
    }
