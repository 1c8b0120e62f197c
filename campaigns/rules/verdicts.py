"""What a report or a ruling says, read the same way for two sides and for eight."""

from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from campaigns.rules.moves import Confirm, Dispute, Report, Rule, Score, Verdict
from campaigns.rules.state import Battle, ReportedResult, winning_side
from rulekit.refusal import Malformed, Refusal


class Said(NamedTuple):
    result: Verdict
    # Only for a recorded game.
    winner: int | None = None
    major: bool = False
    # With attrition the points go in `score`, and otherwise in `victory_points`.
    score: Score | None = None
    victory_points: tuple[int, ...] | None = None


def read(battle: Battle, move: Report | Rule) -> Said:
    result, side = _result(battle, move)
    played = not move.forfeit and result != "void"
    score, points = (move.score, move.victory_points) if played else (None, None)
    if points and len(points) != len(battle.parties):
        raise Malformed("points_for_each_side", count=len(battle.parties))
    if points and battle.preparations:
        score, points = replace(score or Score(), victory_points=(points[0], points[1])), None
    major = move.major and played and side is not None
    return Said(result, side if battle.lineup else None, major, score, points)


def _result(battle: Battle, move: Report | Rule) -> tuple[Verdict, int | None]:
    if move.winner is UNSET:
        assert move.result
        if move.result == "defender" and len(battle.parties) > 2:
            raise Malformed("winner_needed")
        return move.result, winning_side(move.result, None)
    if (move.winner or 0) >= len(battle.parties):
        raise Malformed("no_such_side", last=len(battle.parties) - 1)
    result: Verdict = "defender" if move.winner else "attacker"
    if move.winner is None:
        result = "void" if move.result == "void" else "draw"
    if move.result not in (None, result):
        raise Malformed("winner_contradicts")
    return result, move.winner


def check_unchanged(report: ReportedResult, seen: Confirm | Dispute) -> None:
    """An answer may say what its sender was shown."""
    score = report.score or Score()
    pairs = (
        (seen.result, report.result),
        (seen.forfeit, report.forfeit),
        (seen.score, score),
        (seen.major, report.major),
        (seen.victory_points, report.victory_points or score.victory_points),
    )
    other_winner = seen.winner not in (UNSET, winning_side(report.result, report.winner))
    if other_winner or any(shown not in (None, said) for shown, said in pairs):
        raise Refusal("report_changed")
