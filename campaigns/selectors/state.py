"""A campaign as one viewer may see it. Each field is listed here, so nothing leaks by default."""

from datetime import datetime

from msgspec import UNSET, Struct, UnsetType, field

from campaigns.models import Player, Visibility
from campaigns.rules import claims, counters, offers, scores
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, LastingChoice, Phase, Result, Score, Verdict
from campaigns.rules.offers import Duty, Mode
from campaigns.rules.options import Options
from campaigns.rules.pool import Pool
from campaigns.rules.schedule import ScheduleSpec
from campaigns.rules.standings import Standing, standings, team_standings, team_table
from campaigns.rules.state import (
    Battle,
    BattleKind,
    BattleStatus,
    Effect,
    Lineup,
    Manner,
    ReportedResult,
    SettledBy,
)
from campaigns.rules.storyline import ArtefactInPlay, Season
from campaigns.rules.titles import Feat
from campaigns.selectors.access import Viewer, by_link
from campaigns.selectors.honours import feats_of
from campaigns.selectors.situation import Situation, schedule_of
from mapgraph.site_kinds import SiteKey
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
    claims: int
    counters: dict[str, int]
    titles: tuple[str, ...]


class ReportState(Struct, frozen=True):
    """One side's report of a battle. The last three are there only if it gave them."""

    by: int
    result: Result
    forfeit: bool
    score: Score | None = None
    major: bool | UnsetType = UNSET
    victory_points: tuple[int, ...] | UnsetType = UNSET
    winner: int | UnsetType = UNSET


class BattleState(Struct, frozen=True):
    """`report` is one side's word. `result` is null until the battle is settled.

    `sides` lists each side's players, and its guests by name. `attacker` or `defender` is null for
    a side of guests. `winner` is the index of a side. `no_land` and `no_score` list the players
    who are past a limit.
    """

    id: int
    turn: int
    attacker: int | None
    defender: int | None
    source: str | None = field(name="from")
    target: str | None = field(name="to")
    air_assault: bool
    support: Support | None
    effects: tuple[Effect, ...]
    status: BattleStatus
    report: ReportState | None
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
    kind: BattleKind
    sides: Lineup
    winner: int | None
    major: bool
    victory_points: tuple[int, ...] | None
    no_land: tuple[int, ...]
    no_score: tuple[int, ...]


class TeamState(Struct, frozen=True):
    name: str
    points: int
    sectors: list[str]
    rank: int
    players: tuple[int, ...]


class You(Struct, frozen=True):
    """The viewer's role, and their own seat with its secrets if they have one."""

    is_organiser: bool
    player: int | None = None
    mode: Mode = "look"
    duty: Duty | None = None
    plan: tuple[Action, ...] = ()
    lasting_choice: LastingChoice | None = None


class CampaignState(Struct, frozen=True):
    """`version` is the number of the newest journal entry. `battles` are this turn's, and any
    recorded game still to be settled. `ready` lists who has given sealed orders.

    Where teams win together, `teams` is a list. Elsewhere it gives each team's points by its name,
    as it did in 0.1.0. `team_standings` is always the list.
    """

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
    feats: list[Feat]
    players: list[PlayerState]
    battles: list[BattleState]
    sites: dict[str, SiteKey]
    reserved: dict[str, int]
    options: Options
    # Today's size, which a season may have changed from that in `options`.
    army_points: int
    schedule: ScheduleSpec | None
    pool: Pool
    teams: dict[str, int] | list[TeamState]
    team_standings: list[TeamState]
    ready: tuple[int, ...]
    artefacts: tuple[ArtefactInPlay, ...]
    # Those that have opened.
    seasons: list[Season]
    you: You


def campaign_state(situation: Situation, viewer: Viewer) -> CampaignState:
    campaign, game = situation.campaign, situation.game
    progress, clock = game.progress, game.clock
    paused, duties = clock.paused_at is not None, offers.duties(game)
    table = {row.player: row for row in standings(game)}
    unspent = claims.unspent(game)
    teams = [
        TeamState(team.name, team.points, game.board.ordered(team.sectors), team.rank, team.members)
        for team in team_table(game)
    ]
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
        feats=feats_of(situation),
        players=[
            _player(game, player, table[number], duties.get(number), unspent[number])
            for number, player in situation.players.items()
        ],
        battles=[battle_state(battle, game.options) for battle in game.battles_shown()],
        sites={sector: game.sites[sector] for sector in game.board.ordered(game.sites)},
        reserved={sector: game.reserved[sector] for sector in game.board.ordered(game.reserved)},
        options=game.base_options,
        army_points=game.options.army_points,
        schedule=schedule_of(campaign) if game.schedule else None,
        pool=game.pool,
        teams=teams if game.options.teams_win else dict(team_standings(game)),
        team_standings=teams,
        ready=progress.ready,
        artefacts=progress.artefacts,
        seasons=[game.season_written(season + 1) for season in range(progress.seasons_opened)],
        you=_you(game, as_of(situation, viewer), duties),
    )


def battle_state(battle: Battle, options: Options) -> BattleState:
    points = scores.counted(options, battle) if battle.result else None
    return BattleState(
        id=battle.id,
        turn=battle.turn,
        attacker=battle.attacker or None,
        defender=battle.defender or None,
        source=battle.source,
        target=battle.target,
        air_assault=battle.is_air_assault,
        support=battle.support,
        effects=battle.effects,
        status=battle.status,
        report=_report(battle.report) if battle.report else None,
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
        kind=battle.kind,
        sides=battle.parties,
        winner=battle.winning_side,
        major=battle.major,
        victory_points=battle.victory_points or points,
        no_land=battle.no_land,
        no_score=battle.no_score,
    )


def _report(word: ReportedResult) -> ReportState:
    winner = UNSET if word.winner is None else word.winner
    said = (word.by, word.result, word.forfeit, word.score)
    return ReportState(*said, word.major or UNSET, word.victory_points or UNSET, winner)


def as_of(situation: Situation, viewer: Viewer) -> Viewer:
    """The viewer with the seat that they hold in this situation, which was read after them."""
    if viewer.link:
        return by_link(viewer.link, situation.players.values())
    if viewer.account is None:
        return viewer
    held = (p for p in situation.players.values() if p.account_id == viewer.account.pk)
    return Viewer(viewer.account, viewer.is_organiser, next(held, None))


def _player(
    game: Game, player: Player, standing: Standing, duty: Duty | None, unspent: int
) -> PlayerState:
    seat = game.seats[player.number]
    return PlayerState(
        id=player.number,
        name=player.name,
        faction=player.faction,
        colour=player.colour,
        emblem=player.emblem,
        team=seat.team,
        has_account=player.account_id is not None,
        sectors=game.board.ordered(game.holdings(player.number)),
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
        claims=unspent,
        counters=counters.held(game, player.number),
        titles=seat.titles,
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
