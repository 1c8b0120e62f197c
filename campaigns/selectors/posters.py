"""A campaign's current map as a picture, in the active language. All of it is public."""

from django.utils.translation import gettext as _

from campaigns.rules.moves import Phase
from campaigns.selectors.cards import hands_of
from campaigns.selectors.pictures import public_picture
from campaigns.selectors.scene import scene_of
from campaigns.selectors.situation import Situation
from mapgraph.drawing.poster import Captions, Poster, png, poster, poster_of_cards


def map_svg(situation: Situation) -> bytes:
    return _poster(situation).svg.encode()


def map_png(situation: Situation, subtitle: str = "") -> bytes:
    return png(_poster(situation, subtitle))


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
