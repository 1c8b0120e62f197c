"""A battle's victory points and baggage, as reported or as ruled."""

from msgspec.structs import replace

from campaigns.rules.game import Game
from campaigns.rules.moves import Score
from campaigns.rules.options import Options
from campaigns.rules.state import Battle
from rosters.rules.action_points import baggage_scores
from rosters.rules.preparation import BaggageUse, RuledScore
from rulekit.refusal import Refusal


def baggage(battle: Battle, score: Score | None) -> tuple[int, int]:
    if score is None or battle.preparations is None:
        return 0, 0
    first, second = battle.preparations
    return baggage_scores((first.size, second.size), score.stolen, score.kept)


def standing(battle: Battle) -> Score | None:
    """A score counts only with the result that it was given for, a ruling's before a report's."""
    if battle.result and not battle.was_played:
        return None
    first, second = (own and own.ruled_score for own in map(battle.preparation_of, battle.sides))
    won = battle.result == "attacker", battle.result == "defender"
    if first and second and (first.won, second.won) == won:
        return _joined(first, second)
    claim = battle.report
    return claim.score if claim and battle.result in (None, claim.result) else None


def latest(battle: Battle) -> Score | None:
    """The one that stands, or else the last that was given, for an amendment to start from."""
    first, second = (own and own.ruled_score for own in map(battle.preparation_of, battle.sides))
    reported = battle.report.score if battle.report else None
    return standing(battle) or (_joined(first, second) if first and second else reported)


def _joined(first: RuledScore, second: RuledScore) -> Score:
    return Score(
        (first.victory_points, second.victory_points),
        (first.stolen, second.stolen),
        (first.kept, second.kept),
    )


def rule(game: Game, battle: Battle, score: Score) -> None:
    """For a battle whose ruled result is already stored."""
    if battle.preparations is None:
        raise Refusal("no_attrition")
    baggage(battle, score)
    given = zip(battle.sides, score.victory_points, score.stolen, score.kept, strict=True)
    ruled = (
        replace(own, ruled_score=RuledScore(battle.winner == player, *figures))
        for own, (player, *figures) in zip(battle.preparations, given, strict=True)
    )
    game.set_battle(battle.id, preparations=tuple(ruled))


def baggage_use(game: Game, battle: Battle) -> BaggageUse:
    return _baggage_use(game.options, battle)


def _baggage_use(options: Options, battle: Battle) -> BaggageUse:
    fixed = battle.preparations[0].baggage_use if battle.preparations else None
    return fixed or options.baggage


def fix_baggage_use(game: Game, number: int) -> None:
    battle = game.battles[number]
    if battle.preparations:
        use = baggage_use(game, battle)
        fixed = (replace(own, baggage_use=use) for own in battle.preparations)
        game.set_battle(number, preparations=tuple(fixed))


def victory_points(game: Game, battle: Battle) -> tuple[int, int]:
    """With the baggage, where it counts here."""
    return counted(game.options, battle) or (0, 0)


def counted(options: Options, battle: Battle) -> tuple[int, int] | None:
    """The victory points to show wherever the battle is: None if it has no score."""
    if (score := standing(battle)) is None:
        return None
    packs = baggage(battle, score) if _baggage_use(options, battle) == "victory_points" else (0, 0)
    return score.victory_points[0] + packs[0], score.victory_points[1] + packs[1]


def action_points(game: Game, battle: Battle) -> tuple[int, int]:
    """Those for baggage, where it counts here."""
    counts = battle.status == "settled" and baggage_use(game, battle) == "action_points"
    return baggage(battle, standing(battle) if counts else None)


def by_side(game: Game, battle: Battle) -> tuple[int, ...]:
    """The victory points of each of its sides, however they were given."""
    if battle.victory_points and battle.was_played:
        return battle.victory_points
    return (0,) * len(battle.lineup) or victory_points(game, battle)
