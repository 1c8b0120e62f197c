"""A campaign as one viewer may see it. Each field is listed here, so nothing leaks by default."""

from datetime import datetime

from msgspec import Struct, field

from campaigns.models import Player, Visibility
from campaigns.rules import offers
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, LastingChoice, Phase, Verdict
from campaigns.rules.offers import Duty, Mode
from campaigns.rules.options import Options
from campaigns.rules.pool import Pool
from campaigns.rules.schedule import ScheduleSpec
from campaigns.rules.standings import Standing, standings, team_standings
from campaigns.rules.state import Battle, BattleStatus, Effect, Manner, ReportedResult, SettledBy
from campaigns.rules.storyline import ArtefactInPlay, Season
from campaigns.selectors.access import Viewer
from campaigns.selectors.situation import Situation, schedule_of
from mapgraph.sites import Site
from mapgraph.support import Support


class PlayerState(Struct, frozen=True):
    """`duty` is what the campaign is waiting for from this player."""

    id: int
    name: str
    faction: str
    colour: str
    emblem: str
    team: str
    has_account: bool
    sectors: list[str]
    alert: bool
    duty: Duty | None
    points: int
    rank: int
    played: int
    won: int
    victory_points: int
    disputed: int
    dormant: bool
    withdrawn: bool
    misses: int
    away: tuple[int, ...]
    awarded: int


class BattleState(Struct, frozen=True):
    """`report` is one side's word. `result` is null until the battle is settled."""

    id: int
    turn: int
    attacker: int
    defender: int
    source: str | None = field(name="from")
    target: str | None = field(name="to")
    air_assault: bool
    support: Support | None
    effects: tuple[Effect, ...]
    status: BattleStatus
    report: ReportedResult | None
    dispute: str
    result: Verdict | None
    manner: Manner | None
    settled_by: SettledBy | None
    ruling: str
    mission: str
    special_rules: tuple[str, ...]
    helpers: tuple[int, ...]
    carry_asked_by: int | None
    carried: bool


class You(Struct, frozen=True):
    """The viewer's role, and their own seat with its secrets if they have one."""

    is_organiser: bool
    player: int | None = None
    mode: Mode = "look"
    duty: Duty | None = None
    plan: tuple[Action, ...] = ()
    lasting_choice: LastingChoice | None = None


class CampaignState(Struct, frozen=True):
    """`version` is the number of the newest journal entry. `battles` are this turn's."""

    slug: str
    name: str
    description: str
    visibility: Visibility
    capacity: int
    time_zone: str
    version: int
    phase: Phase
    season: int
    turn: int
    paused: bool
    deadline: datetime | None
    go_deadline: datetime | None
    order: tuple[int, ...]
    to_move: int | None
    acted: tuple[int, ...]
    overtaken: tuple[int, ...]
    winners: tuple[int, ...]
    players: list[PlayerState]
    battles: list[BattleState]
    sites: dict[str, Site]
    reserved: dict[str, int]
    options: Options
    schedule: ScheduleSpec | None
    pool: Pool
    teams: dict[str, int]
    artefacts: tuple[ArtefactInPlay, ...]
    # Those that have opened.
    seasons: list[Season]
    you: You


def campaign_state(situation: Situation, viewer: Viewer) -> CampaignState:
    campaign, game = situation.campaign, situation.game
    progress, clock = game.progress, game.clock
    paused, duties = clock.paused_at is not None, offers.duties(game)
    table = {row.player: row for row in standings(game)}
    return CampaignState(
        slug=campaign.slug,
        name=campaign.name,
        description=campaign.description,
        visibility=Visibility(campaign.visibility),
        capacity=campaign.capacity,
        time_zone=campaign.time_zone,
        version=campaign.version,
        phase=progress.phase,
        season=game.season,
        turn=progress.turn,
        paused=paused,
        deadline=None if paused else clock.deadline,
        go_deadline=None if paused else clock.go_deadline,
        order=progress.order,
        to_move=progress.to_move,
        acted=progress.acted,
        overtaken=progress.overtaken,
        winners=progress.winners,
        players=[
            _player(game, player, table[number], duties.get(number))
            for number, player in situation.players.items()
        ],
        battles=[battle_state(battle) for battle in game.turn_battles()],
        sites={sector: game.sites[sector] for sector in game.board.ordered(game.sites)},
        reserved={sector: game.reserved[sector] for sector in game.board.ordered(game.reserved)},
        options=game.base_options,
        schedule=schedule_of(campaign) if game.schedule else None,
        pool=game.pool,
        teams=dict(team_standings(game)),
        artefacts=progress.artefacts,
        seasons=[game.season_written(season + 1) for season in range(progress.seasons_opened)],
        you=_you(game, as_of(situation, viewer), duties),
    )


def battle_state(battle: Battle) -> BattleState:
    return BattleState(
        id=battle.id,
        turn=battle.turn,
        attacker=battle.attacker,
        defender=battle.defender,
        source=battle.source,
        target=battle.target,
        air_assault=battle.source is None and battle.target is not None,
        support=battle.support,
        effects=battle.effects,
        status=battle.status,
        report=battle.report,
        dispute=battle.dispute,
        result=battle.result,
        manner=battle.manner,
        settled_by=battle.settled_by,
        ruling=battle.ruling,
        mission=battle.mission,
        special_rules=battle.special_rules,
        helpers=battle.helpers,
        carry_asked_by=battle.carry_asked_by,
        carried=battle.carried,
    )


def as_of(situation: Situation, viewer: Viewer) -> Viewer:
    """The viewer with the seat that they hold in this situation, which was read after them."""
    if viewer.account is None:
        return viewer
    held = (p for p in situation.players.values() if p.account_id == viewer.account.pk)
    return Viewer(viewer.account, viewer.is_organiser, next(held, None))


def _player(game: Game, player: Player, standing: Standing, duty: Duty | None) -> PlayerState:
    seat = game.seats[player.number]
    return PlayerState(
        id=player.number,
        name=player.name,
        faction=player.faction,
        colour=player.colour,
        emblem=player.emblem,
        team=seat.team,
        has_account=player.account_id is not None,
        sectors=game.board.ordered(game.realm(player.number)),
        alert=seat.alert,
        duty=duty,
        points=standing.points,
        rank=standing.rank,
        played=standing.played,
        won=standing.won,
        victory_points=standing.victory_points,
        disputed=standing.disputed,
        dormant=seat.dormant,
        withdrawn=seat.withdrawn,
        misses=seat.misses,
        away=seat.away,
        awarded=seat.awarded,
    )


def _you(game: Game, viewer: Viewer, duties: dict[int, Duty]) -> You:
    if viewer.number is None:
        return You(viewer.is_organiser)
    seat = game.seats[viewer.number]
    return You(
        is_organiser=viewer.is_organiser,
        player=seat.id,
        mode=offers.mode(game, seat.id),
        duty=duties.get(seat.id),
        plan=seat.plan,
        lasting_choice=seat.lasting_choice,
    )
