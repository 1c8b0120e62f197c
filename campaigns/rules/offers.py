"""What a player may do now, found with the same checks that judge the real move."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from campaigns.rules import actions, combat, conquest
from campaigns.rules.game import Game
from campaigns.rules.moves import Aid, Annex, Challenge, Phase
from campaigns.rules.state import Battle, Progress
from campaigns.rules.ways import way_of
from rulekit.refusal import Refusal

# What pointing at the map does for a player.
Mode = Literal["pick", "act", "plan", "look"]
Duty = Literal["pick", "go", "prepare", "report", "confirm", "orders"]


@dataclass(frozen=True)
class Targets:
    annex: list[str]
    ground: list[str]
    air: list[str]


def mode(game: Game, player: int) -> Mode:
    if game.clock.paused_at:
        return "look"
    if game.progress.phase == Phase.DEPLOYMENT:
        return "pick" if game.progress.to_move == player else "look"
    if way_of(game).may_act(player):
        return "act"
    try:
        conquest.check_may_plan(game, player)
    except Refusal:
        return "look"
    return "plan"


def busy_opponents(game: Game) -> dict[int, Battle]:
    """Who cannot be challenged. Orders left in combat are for a turn when nobody is engaged."""
    return game.engagements() if game.progress.phase == way_of(game).acting_phase else {}


def _taken(game: Game) -> actions.Taken:
    is_now = game.progress.phase == way_of(game).acting_phase
    return actions.now(game) if is_now else actions.Taken()


def targets(game: Game, player: int) -> Targets:
    """The sectors that this player could annex or attack if they had the go."""
    taken, board, options = _taken(game), game.board, game.options
    annex = game.annexable(player) if options.has_conquest else []
    if player in taken.players and not options.has_conquest:
        return Targets(annex, [], [])
    ground, near = actions.across_a_border(game, player, taken), board.around(game.realm(player))
    air: set[str] = set()
    if options.distant_attacks == "air_assault" or (
        options.distant_attacks != "off" and not ground
    ):
        for opponent in actions.opponents(game, player, taken):
            if near.isdisjoint(game.realm(opponent)):
                air |= game.realm(opponent) - taken.sectors
    return Targets(annex, board.ordered(ground), board.ordered(air))


def actions_on(game: Game, player: int, sector: str) -> list[Annex | Challenge]:
    """Every way to take this sector, or a `Refusal` that says why there is none."""
    owner, taken = game.owners.get(sector), _taken(game)
    if owner is None or game.is_abandoned(sector):
        if not game.options.has_conquest:
            raise Refusal("won_by_claims", sector=sector)
        actions.check_action(game, player, Annex(sector))
        return [Annex(sector)]
    rulers = sorted(game.rulers(owner), key=lambda ruler: ruler != owner)
    able = set(actions.opponents(game, player, taken)) if rulers[1:] else {owner}
    rivals = [ruler for ruler in rulers if ruler in able] or [owner]
    actions.check_opponent(game, player, rivals[0])
    if rivals[0] in taken.players:
        raise Refusal("opponent_engaged", player=owner)
    if player in taken.players and not game.options.has_conquest:
        raise Refusal("one_challenge_at_a_time")
    near = game.board.ordered(game.board.neighbours(sector) & game.realm(player))
    sources = [source for source in near if source not in taken.sectors]
    if sector in taken.sectors or (near and not sources):
        raise Refusal("sector_at_stake", sector=sector if sector in taken.sectors else near[0])
    if sources:
        return [Challenge(rival, sector, source) for rival in rivals for source in sources]
    actions.check_ground(game, player, Challenge(rivals[0], sector))
    actions.check_last_resort(game, player, taken)
    return [Challenge(rival, sector) for rival in rivals]


def allies_to_aid(game: Game, player: int) -> list[int]:
    """Nobody once conquest has closed: orders left then are for a turn with other battles."""
    if not game.options.has_conquest:
        return []
    return [
        ally for ally in sorted(busy_opponents(game)) if actions.is_legal(game, player, Aid(ally))
    ]


def duties(game: Game) -> dict[int, Duty]:
    """What the campaign is waiting for from each player who owes something."""
    if game.clock.paused_at:
        return {}
    dormant = {player for player, seat in game.seats.items() if seat.dormant}
    return owed(game.progress, game.battles.values(), dormant)


def owed(
    progress: Progress, battles: Iterable[Battle], dormant: Collection[int] = ()
) -> dict[int, Duty]:
    """A recorded game is answered after a go is taken, and before a battle is fought."""
    if progress.phase == Phase.DEPLOYMENT and progress.to_move:
        return {progress.to_move: "pick"}
    if progress.phase not in (Phase.CONQUEST, Phase.COMBAT):
        return {}
    standing = [battle for battle in battles if not battle.superseded]
    current = [battle for battle in standing if battle.turn == progress.turn and battle.engages]
    done = {*progress.acted, *(player for battle in current for player in battle.sides)}
    with_go = {progress.to_move, *progress.overtaken} - done
    found: dict[int, Duty] = {player: "go" for player in progress.order if player in with_go}
    found.update(dict.fromkeys(progress.unready, "orders"))
    for battle in current:
        if battle.status == "open":
            found.update(_before_the_report(battle))
        found.update(dict.fromkeys(battle.awaited, "confirm"))
    for player in (p for b in standing if b.kind == "recorded" for p in b.awaited):
        if player not in dormant and found.get(player) in (None, "report"):
            found[player] = "confirm"
    return found


def to_answer(game: Game, player: int) -> list[Battle]:
    """The reports that await this player, oldest first."""
    if game.clock.paused_at or game.progress.phase == Phase.FINISHED:
        return []
    return [battle for battle in game.undecided() if player in combat.answerers(game, battle)]


def battle_of_duty(game: Game, player: int, duty: Duty) -> Battle | None:
    if duty == "confirm":
        return next(iter(to_answer(game, player)), None)
    return game.engagements().get(player)


def _before_the_report(battle: Battle) -> dict[int, Duty]:
    if battle.preparations is None:
        return dict.fromkeys(battle.sides, "report")
    steps = {
        player: own.step for player, own in zip(battle.sides, battle.preparations, strict=True)
    }
    preparing = [player for player, step in steps.items() if step not in ("wait", "ready", "over")]
    return dict.fromkeys(preparing, "prepare") or dict.fromkeys(battle.sides, "report")
