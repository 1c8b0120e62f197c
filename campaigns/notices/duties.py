"""What each player still owes, and so whether a notice is still worth reading."""

from campaigns.notices import facts
from campaigns.notices.facts import Duty, Fact
from campaigns.rules import claims, combat, conquest, offers
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.state import Battle


def has_to_prepare(battle: Battle, player: int) -> bool:
    preparation = battle.preparation_of(player)
    return preparation is not None and preparation.step not in ("wait", "ready", "over")


def owed(game: Game) -> dict[int, tuple[Duty, int | None]]:
    """By player, a duty and its battle. Who owes an action is secret: a standing order pays it."""
    progress = game.progress
    duties: dict[int, tuple[Duty, int | None]] = {}
    if progress.phase == Phase.DEPLOYMENT and progress.to_move:
        duties[progress.to_move] = "deploy", None
    elif progress.unready:
        duties = dict.fromkeys(progress.unready, ("orders", None))
    elif progress.phase == Phase.CONQUEST:
        duties = {p: ("act", None) for p in conquest.yet_to_act(game) if not game.seats[p].plan}
    elif progress.phase == Phase.COMBAT:
        for battle in combat.unsettled(game):
            if battle.status == "open":
                for side in battle.sides:
                    duties[side] = (
                        "prepare" if has_to_prepare(battle, side) else "report",
                        battle.id,
                    )
            duties |= dict.fromkeys(battle.awaited, ("confirm", battle.id))
    return {player: duty for player, duty in duties.items() if not game.seats[player].dormant}


def still_stands(fact: Fact, game: Game, player: int | None) -> bool:
    """False once what it asks for is done, or can no longer be."""
    progress, clock = game.progress, game.clock
    battle = game.battles.get(getattr(fact, "battle", None) or 0)
    match fact:
        case facts.YourGo():
            return (progress.turn, progress.phase, progress.to_move) == (
                fact.turn,
                fact.phase,
                player,
            )
        case facts.DeadlineNear():
            return clock.deadline == fact.at > game.now and player in owed(game)
        case facts.Reminded():
            return (progress.turn, offers.duties(game).get(player or 0)) == (fact.turn, fact.duty)
        case facts.ReportToConfirm():
            word = battle.report if battle and battle.status == "reported" else None
            said = ("by", "result", "forfeit", "winner", "major", "victory_points")
            return word is not None and all(getattr(word, n) == getattr(fact, n) for n in said)
        case facts.OrdersWanted():
            return progress.turn == fact.turn and player in progress.unready
        case facts.OpenTurn():
            return (progress.turn, progress.phase) == (fact.turn, Phase.COMBAT)
        case facts.ClaimsToSpend():
            return claims.unspent(game)[player or 0] > 0
        case facts.GameToRule():
            return battle is not None and battle.status == "reported"
        case facts.UnderAttack() | facts.Paired() | facts.Contest() | facts.BattleAhead():
            return battle is not None and battle.status == "open"
        case facts.DateProposed() | facts.DateAgreed():
            return battle is not None and battle.status != "settled" and fact.at > game.now
        case facts.DisputeToRule() | facts.ReportDisputed():
            return battle is not None and battle.status == "disputed"
        case facts.SeasonBreak():
            return progress.phase == Phase.SEASON_BREAK and game.season == fact.season
        case facts.ShortHanded():
            return clock.short_handed
    return True
