"""Campaign lists and the strategic phase, joined to a campaign's battles."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import assert_never

from msgspec.structs import replace

from campaigns.rules import events, moves
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.state import Battle
from rosters.rules import lists
from rosters.rules.camp import Camp
from rosters.rules.factions import FACTIONS, Faction
from rosters.rules.lists import Allowance
from rosters.rules.phase import StrategicPhase
from rosters.rules.preparation import Preparation
from rosters.rules.roster import Roster
from rulekit.refusal import Refusal


def factions(game: Game) -> dict[str, Faction]:
    return FACTIONS | game.options.factions


def allowance(game: Game, season: int | None = None) -> Allowance:
    """A map campaign's list lasts a season, at one battle a turn.

    It is written before its season opens, so it gives away that season's army points.
    """
    options, size = game.options, game.options.army_points
    if options.attrition != "off":
        size = game.army_points_in(season or list_season(game))
    return lists.list_allowance(options.series or [(size,)] * options.turns_per_season)


def list_season(game: Game) -> int:
    """In a break, lists are written for the season to come."""
    return game.season + (game.progress.phase == Phase.SEASON_BREAK)


def roster_of(game: Game, player: int) -> Roster:
    return game.rosters.get((player, list_season(game)), Roster())


def store_roster(game: Game, player: int, roster: Roster) -> None:
    if roster != roster_of(game, player):
        game.rosters[player, list_season(game)] = roster


def require_attrition(game: Game) -> None:
    if game.options.attrition == "off":
        raise Refusal("no_attrition")


def phase_of(game: Game, battle: Battle) -> StrategicPhase:
    """For asking questions. Changes go through `preparing`."""
    if battle.preparations is None:
        raise Refusal("no_attrition")

    def camp(player: int, preparation: Preparation) -> Camp:
        season = game.options.season_of(battle.turn)
        roster = game.rosters.get((player, season), Roster())
        faction = factions(game).get(roster.faction, FACTIONS["other"])
        return Camp(player, roster, faction, preparation, allowance(game, season))

    first, second = map(camp, battle.sides, battle.preparations)
    options = game.options
    covert, table_dice = options.attrition == "full", options.dice == "table"
    return StrategicPhase(battle.id, battle.turn, (first, second), game.dice, covert, table_dice)


@contextmanager
def preparing(game: Game, battle: int) -> Iterator[StrategicPhase]:
    phase = phase_of(game, game.battles[battle])
    yield phase
    if not game.is_preview:
        # It may reveal the plans, and roll for them.
        phase.carry_on()
    for camp in phase.camps:
        store_roster(game, camp.player, camp.roster)
    steps = (replace(camp.preparation, step=phase.step(camp)) for camp in phase.camps)
    game.set_battle(battle, preparations=tuple(steps))
    for player in phase.plans_dropped:
        game.record(events.CovertPlanDropped(player, battle))
    for player, news in phase.news:
        game.record(events.Prepared(player, battle, news))


def refresh(game: Game, player: int) -> None:
    """After a change to a list, which may open or close a step of the battle in hand."""
    if (battle := game.engagements().get(player)) and battle.preparations:
        with preparing(game, battle.id):
            pass


def reconsider(game: Game, players: Collection[int]) -> None:
    """After a correction to these players' lists. Two who meet again are taken together."""
    in_hand = (game.engagements().get(player) for player in players)
    for number in sorted({battle.id for battle in in_hand if battle and battle.preparations}):
        with preparing(game, number) as phase:
            for camp in phase.camps:
                if camp.player in players:
                    phase.reconsider(camp)


def open_preparations(game: Game, battle: int, sizes: tuple[int, int]) -> None:
    if game.options.attrition != "off":
        game.set_battle(battle, preparations=(Preparation(sizes[0]), Preparation(sizes[1])))
        refresh(game, game.battles[battle].attacker)


def time_the_defaults(game: Game) -> None:
    """Half-way from now to the combat deadline."""
    deadline = game.clock.deadline
    if deadline and any(battle.preparations for battle in game.turn_battles()):
        game.set_clock(defaults_at=game.now + (deadline - game.now) / 2)


def take_defaults(game: Game, battle: Battle) -> None:
    if battle.preparations:
        game.reach_secret()
        with preparing(game, battle.id) as phase:
            phase.take_defaults()


def meet_half_time(game: Game) -> None:
    game.set_clock(defaults_at=None)
    game.record(events.DefaultsTaken(None))
    for battle in game.turn_battles():
        take_defaults(game, battle)


def force_defaults(game: Game, battle: Battle, organiser_seat: int | None) -> None:
    require_attrition(game)
    if organiser_seat in battle.sides:
        raise Refusal("forcing_own_battle")
    game.record(events.DefaultsTaken(battle.id))
    take_defaults(game, battle)


def _draft(game: Game, player: int) -> Roster:
    require_attrition(game)
    if (roster := roster_of(game, player)).frozen:
        raise Refusal("list_frozen")
    return roster


def write_list(game: Game, player: int, move: moves.WriteList) -> None:
    """A draft may break the limits, so that nothing typed is lost."""
    _draft(game, player)
    if move.faction not in factions(game):
        raise Refusal("unknown_faction", name=move.faction)
    named = move.commander is not None and move.commander <= len(move.models)
    commanders = (move.commander,) if named and move.commander else ()
    store_roster(game, player, Roster(move.faction, move.models, commanders))


def freeze_list(game: Game, player: int) -> None:
    roster = _draft(game, player)
    if faults := lists.list_faults(roster, allowance(game)):
        raise faults[0]
    store_roster(game, player, replace(roster, frozen=True))
    game.record(events.ListFrozen(player))
    refresh(game, player)


def prepare(game: Game, player: int, battle: Battle, move: moves.PreparationMove) -> None:
    with preparing(game, battle.id) as phase:
        camp = phase.camp(player)
        match move:
            case moves.Upkeep():
                phase.pay_upkeep(camp, move.maintained)
            case moves.Regenerate():
                phase.regenerate(camp, move.model, move.die)
            case moves.Recover():
                phase.recover(camp, move.model, move.spent, move.die)
            case moves.Abandon():
                phase.abandon(camp, move.model)
            case moves.NameCommander():
                phase.name_commander(camp, move.model)
            case moves.PlanCovertly():
                phase.submit_plan(camp, move.plan)
            case moves.RollCovert():
                phase.roll_covert(camp, move.action, move.die)
            case moves.PickArmy():
                phase.pick_army(camp, move.models, move.leader, move.final)
            case _:
                assert_never(move)


def drop_secrets(game: Game, player: int) -> None:
    """A draft list, an unrevealed plan, and an army that the rival has not seen."""
    if not roster_of(game, player).frozen:
        store_roster(game, player, Roster())
    if (battle := game.engagements().get(player)) and battle.preparations:
        with preparing(game, battle.id) as phase:
            camp = phase.camp(player)
            if not camp.preparation.revealed:
                camp.set(plan=None)
            if not phase.may_see_army(camp, battle.opponent_of(player)):
                camp.set(army=(), leader=None, final=False)
