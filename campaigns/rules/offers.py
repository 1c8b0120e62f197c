"""What a player may do now, found with the same checks that judge the real move."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from campaigns.rules import actions, conquest
from campaigns.rules.game import Game
from campaigns.rules.moves import Aid, Annex, Challenge, Phase
from campaigns.rules.state import Battle, Progress
from rulekit.refusal import Refusal

# What pointing at the map does for a player.
Mode = Literal["pick", "act", "plan", "look"]
Duty = Literal["pick", "go", "prepare", "report", "confirm"]


@dataclass(frozen=True)
class Targets:
    annex: list[str]
    ground: list[str]
    air: list[str]


def mode(game: Game, player: int) -> Mode:
    if game.clock.paused_at or game.options.series:
        return "look"
    if game.progress.phase == Phase.DEPLOYMENT:
        return "pick" if game.progress.to_move == player else "look"
    if conquest.has_go(game, player):
        return "act"
    try:
        conquest.check_may_plan(game, player)
    except Refusal:
        return "look"
    return "plan"


def busy_opponents(game: Game) -> dict[int, Battle]:
    """Who cannot be challenged. Orders left in combat are for a turn when nobody is engaged."""
    return game.engagements() if game.progress.phase == Phase.CONQUEST else {}


def targets(game: Game, player: int) -> Targets:
    """The sectors that this player could annex or attack if they had the go."""
    near, busy = game.board.around(game.realm(player)), busy_opponents(game)
    ground: set[str] = set()
    air: set[str] = set()
    for opponent in game.seats:
        try:
            actions.check_opponent(game, player, opponent)
        except Refusal:
            continue
        if opponent in busy:
            continue
        if facing := near & game.realm(opponent):
            ground |= facing
        else:
            air |= game.realm(opponent)
    board = game.board
    return Targets(game.annexable(player), board.ordered(ground), board.ordered(air))


def actions_on(game: Game, player: int, sector: str) -> list[Annex | Challenge]:
    """Every way to take this sector, or a `Refusal` that says why there is none."""
    owner = game.owners.get(sector)
    if owner is None or game.is_abandoned(sector):
        actions.check_action(game, player, Annex(sector))
        return [Annex(sector)]
    actions.check_opponent(game, player, owner)
    if owner in busy_opponents(game):
        raise Refusal("opponent_engaged", player=owner)
    if sources := game.board.ordered(game.board.neighbours(sector) & game.realm(player)):
        return [Challenge(owner, sector, source) for source in sources]
    actions.check_ground(game, player, Challenge(owner, sector))
    return [Challenge(owner, sector)]


def allies_to_aid(game: Game, player: int) -> list[int]:
    """Nobody once conquest has closed: orders left then are for a turn with other battles."""
    return [
        ally for ally in sorted(busy_opponents(game)) if actions.is_legal(game, player, Aid(ally))
    ]


def duties(game: Game) -> dict[int, Duty]:
    """What the campaign is waiting for from each player who owes something."""
    return {} if game.clock.paused_at else owed(game.progress, game.battles.values())


def owed(progress: Progress, battles: Iterable[Battle]) -> dict[int, Duty]:
    if progress.phase == Phase.DEPLOYMENT and progress.to_move:
        return {progress.to_move: "pick"}
    if progress.phase not in (Phase.CONQUEST, Phase.COMBAT):
        return {}
    current = [battle for battle in battles if battle.turn == progress.turn]
    done = {*progress.acted, *(player for battle in current for player in battle.sides)}
    with_go = {progress.to_move, *progress.overtaken} - done
    found: dict[int, Duty] = {player: "go" for player in progress.order if player in with_go}
    for battle in current:
        if battle.status == "open":
            found.update(_before_the_report(battle))
        elif battle.status == "reported" and battle.report:
            found[battle.opponent_of(battle.report.by)] = "confirm"
    return found


def _before_the_report(battle: Battle) -> dict[int, Duty]:
    if battle.preparations is None:
        return dict.fromkeys(battle.sides, "report")
    steps = {
        player: own.step for player, own in zip(battle.sides, battle.preparations, strict=True)
    }
    preparing = [player for player, step in steps.items() if step not in ("wait", "ready", "over")]
    return dict.fromkeys(preparing, "prepare") or dict.fromkeys(battle.sides, "report")
