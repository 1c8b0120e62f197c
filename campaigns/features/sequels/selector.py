"""The campaigns before and after one, and those of one person."""

from django.db.models import Q
from msgspec import Struct

from accounts.models import User
from campaigns.models import Campaign, Visibility
from campaigns.rules.moves import Phase
from campaigns.rules.standings import ranked_sides, standings
from campaigns.rules.titles import Feat
from campaigns.selectors.access import Viewer, campaigns_of
from campaigns.selectors.honours import feats_of
from campaigns.selectors.situation import Situation, kept_for, read
from campaigns.wording.titles import word_feat


class Relative(Struct, frozen=True):
    slug: str
    name: str


class Relatives(Struct, frozen=True):
    """Only those that the caller may read."""

    prequel: Relative | None = None
    sequels: list[Relative] = []


def relatives(campaign: Campaign, viewer: Viewer) -> Relatives:
    if not (campaign.prequel_id or campaign.has_had_sequel):
        return Relatives()
    readable = Q(visibility=Visibility.PUBLIC)
    if viewer.account:
        readable |= Q(pk__in=campaigns_of(viewer.account).values("pk"))
    related = Campaign.objects.filter(readable, Q(pk=campaign.prequel_id) | Q(prequel=campaign))
    rows = related.order_by("pk").values_list("pk", "slug", "name")
    found = {key: Relative(slug, name) for key, slug, name in rows}
    return Relatives(found.pop(campaign.prequel_id or 0, None), list(found.values()))


class Place(Struct, frozen=True):
    """Where teams win, `rank` and `among` are of teams."""

    rank: int
    among: int
    team: str = ""


class Tour(Struct, frozen=True):
    """A person's part in one campaign. `army` is null if they only organise it.

    `place` is null until play begins. `titles` ends with any feats, in words.
    """

    slug: str
    name: str
    phase: Phase
    is_organiser: bool
    player: int | None = None
    army: str | None = None
    place: Place | None = None
    titles: list[str] = []


def career(account: User) -> list[Tour]:
    """Newest first."""
    seats = {seat.campaign_id: seat for seat in account.seats.all()}
    organised = set(account.organised.values_list("pk", flat=True))
    tours = []
    for campaign in campaigns_of(account):
        heading = campaign.slug, campaign.name, Phase(campaign.phase), campaign.pk in organised
        if (seat := seats.get(campaign.pk)) is None:
            tours.append(Tour(*heading))
            continue
        places, feats = _reckoning(campaign)
        titles = [*seat.titles, *(word_feat(f) for f in feats if seat.number in f.players)]
        tours.append(Tour(*heading, seat.number, seat.name, places.get(seat.number), titles))
    return tours


def _reckoning(campaign: Campaign) -> tuple[dict[int, Place], list[Feat]]:
    """Kept for each version, so that past years are not loaded at every visit."""
    if campaign.phase in (Phase.LOBBY, Phase.DEPLOYMENT):
        return {}, []
    return kept_for(campaign, "places", lambda: _reckoned(read(campaign)))


def _reckoned(situation: Situation) -> tuple[dict[int, Place], list[Feat]]:
    game = situation.game
    places = {row.player: Place(row.rank, len(game.seats)) for row in standings(game)}
    sides = ranked_sides(game) if game.options.teams_win else []
    for side in sides:
        places |= dict.fromkeys(side.members, Place(side.rank, len(sides), side.name))
    return places, feats_of(situation)
