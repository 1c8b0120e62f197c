"""The demo's campaigns, played through the real services."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from itertools import accumulate, cycle
from random import Random

from django.db import transaction
from django.utils import timezone
from msgspec.structs import asdict, replace

from accounts.models import User
from campaigns.features.demo import cast, rehearsal
from campaigns.features.demo.opponents import play_as_holder
from campaigns.features.demo.rehearsal import Script
from campaigns.features.demo.team_war import stage_team_war
from campaigns.models import Campaign
from campaigns.rules import bots, offers
from campaigns.rules.moves import Confirm, Phase, PlayerMove, Report, Start
from campaigns.rules.options import PRESETS
from campaigns.rules.schedule import ScheduleSpec
from campaigns.selectors.loaded_maps import LoadedMap
from campaigns.selectors.situation import Situation
from campaigns.services.example_storyline import MOST_HIDDEN, example_storyline, outskirts
from campaigns.services.play import make_move
from campaigns.services.setup import create_campaign, create_series
from campaigns.services.specs import NewCampaign, NewSeat, NewSeries, StartingSeat
from campaigns.services.storyline import set_storyline
from mapgraph.generators.continent import continent_map
from mapgraph.generators.hexes import hex_map

PLAYER, ORGANISER = "player", "organiser"
PASSWORD = "demo"
WAR, SKIRMISH = "the-war-for-karsk", "the-saltmarsh-affair"
SERIES = "raids-on-the-beacon-road"

SCHEDULE = ScheduleSpec(conquest=timedelta(days=3), combat=timedelta(days=4))
# The minutes that a move of the history took, in each phase. Short enough to miss no deadline.
PACE = {Phase.DEPLOYMENT: (40, 200), Phase.CONQUEST: (120, 480), Phase.COMBAT: (420, 700)}


def war() -> Campaign | None:
    return Campaign.objects.filter(slug=WAR).first()


def is_over() -> bool:
    return Campaign.objects.filter(slug=WAR, phase=Phase.FINISHED).exists()


@transaction.atomic
def create() -> Campaign:
    """Fills an empty site, with the same positions every time. Returns the main campaign."""
    organiser = User.objects.create_user(ORGANISER, password=PASSWORD, is_organiser=True)
    for username in cast.armies():
        # Bots have accounts so that the journal does not say that the organiser moved for them.
        User.objects.create_user(username, password=PASSWORD if username == PLAYER else None)

    skirmish = NewCampaign(
        name="The Saltmarsh Affair",
        description=cast.skirmish_introduction(),
        map=hex_map(4, seed=3),
        capacity=4,
        options=replace(PRESETS["club_season"], seasons=2, turns_per_season=2),
        schedule=SCHEDULE,
    )
    _stage(organiser, skirmish, rehearsal.first_season(skirmish.map, skirmish.options, 4))

    _stage_series(organiser)
    stage_team_war(organiser)

    main = NewCampaign(
        name="The War for Karsk",
        description=cast.introduction(),
        visibility="public",
        map=continent_map(8, seed=7),
        # Room for a friend or two, who come in by the invitation link.
        capacity=10,
        # No organiser is at hand when one visitor plays alone.
        options=replace(PRESETS["club_season"], auto_advance_seasons=True),
        schedule=SCHEDULE,
    )
    whole = LoadedMap(main.map)
    story = tuple(example_storyline(whole, main.options, outskirts(whole.board, (), MOST_HIDDEN)))
    return _stage(organiser, main, rehearsal.war_in_progress(main.map, main.options, 8, story))


def _stage(organiser: User, spec: NewCampaign, script: Script) -> Campaign:
    rng = Random(script.seed)
    pauses = [timedelta(minutes=rng.randint(*PACE[Phase(m.phase or "")])) for m in script.moves]
    began = timezone.now() - timedelta(minutes=10) - sum(pauses, timedelta())

    visitor, *rivals = [
        StartingSeat(**asdict(army), account=username) for username, army in cast.armies().items()
    ][: spec.capacity]
    rivals.insert(script.visitor - 1, visitor)
    campaign = create_campaign(organiser, replace(spec, players=rivals), began - timedelta(days=2))
    # The dice must fall as they did in rehearsal.
    Campaign.objects.filter(pk=campaign.pk).update(seed=script.seed)
    campaign.players.exclude(number=script.visitor).update(is_bot=True)
    set_storyline(campaign, organiser, script.story, began - timedelta(days=1))

    situation = make_move(campaign, organiser, Start(), now=began)
    tales = {True: cycle(cast.victory_tales()), False: cycle(cast.defeat_tales())}
    for move, elapsed in zip(script.moves, accumulate(pauses), strict=True):
        situation = play_as_holder(situation, _with_tale(situation, move, tales), began + elapsed)
    return situation.campaign


def _stage_series(organiser: User) -> None:
    """Stops after two battles of four, when only the visitor has a strategic phase to play."""
    seats = [NewSeat(**asdict(army), account=name) for name, army in cast.armies().items()]
    spec = NewSeries(
        name="Raids on the Beacon Road",
        description=cast.series_introduction(),
        visibility="public",
        players=seats[:2],
    )
    now = timezone.now() - timedelta(weeks=2)
    campaign = create_series(organiser, spec, now)
    Campaign.objects.filter(pk=campaign.pk).update(seed=SERIES)
    campaign.players.exclude(number=1).update(is_bot=True)
    situation, rng = make_move(campaign, organiser, Start(), now=now), Random(SERIES)
    while True:
        game = situation.game
        owing = [n for n in offers.duties(game) if n != 1 or game.progress.turn < 3]
        if not owing or (move := bots.choose(game, min(owing), rng)) is None:
            return
        now += timedelta(days=6) if isinstance(move, Report) else timedelta(minutes=5)
        situation = play_as_holder(situation, move, now)


def _with_tale(
    situation: Situation, move: PlayerMove, tales: Mapping[bool, Iterator[str]]
) -> PlayerMove:
    """Both sides write up the first battle of each turn, unless it was drawn."""
    if not isinstance(move, Report | Confirm) or move.player is None:
        return move
    battle = situation.game.turn_battles()[0]
    result = battle.report.result if battle.report else move.result
    if move.battle != battle.id or result == "draw":
        return move
    won = (result == "attacker") == (move.player == battle.attacker)
    warlord = situation.players[move.player].warlord
    return replace(move, story=next(tales[won]) % {"warlord": warlord})
