"""What attrition adds to the battle sheet and to its report form."""

from typing import get_args

from campaigns.forms.preparation import score_values
from campaigns.rules.moves import Score
from campaigns.rules.state import Battle
from campaigns.views.guards import Context, Visit
from campaigns.views.preparation import overview
from rosters.rules.action_points import packs
from rosters.rules.roster import Fate
from rosters.wording import STATUS_NAMES


def score_context(visit: Visit, battle: Battle, given: Score | None) -> Context:
    """The boxes for victory points and baggage, holding what was typed or else `given`."""
    if battle.preparations is None:
        return {}
    typed = visit.posted or {}
    values = typed if "victory_points-0" in typed else score_values(given or Score())
    score = {
        part: [
            (visit.player(player).name, f"{part}-{n}", values.get(f"{part}-{n}", ""))
            for n, player in enumerate(battle.sides)
        ]
        for part in Score.__struct_fields__
    }
    first, second = battle.preparations
    return {
        "score": score,
        "baggage_packs": packs((first.size, second.size)),
        "has_baggage": any(row[2] for row in score["stolen"] + score["kept"]),
    }


def losses_context(
    visit: Visit, battle: Battle, from_table: tuple[int, int] | None = None
) -> Context:
    if battle.preparations is None:
        return {}
    prepared, context = overview(visit, battle)
    typed, own = visit.posted or {}, context["own"]
    reported = battle.report.score if battle.report else None
    retreat = "called_retreat" in typed if "with_losses" in typed else own and own.called_retreat
    return context | {
        "forces": [
            (
                side,
                visit.player(side.player),
                [(line.model.name, STATUS_NAMES[line.fate]) for line in side.casualties],
            )
            for side in prepared.sides
        ],
        "reported_score": score_values(reported or Score()),
        **score_context(visit, battle, reported if battle.report else Score(from_table or (0, 0))),
        "called_retreat": retreat,
        "fate_rows": [
            (
                line.model,
                typed.get(f"fate-{line.model.id}", line.fate),
                [(f, STATUS_NAMES[f]) for f in get_args(Fate) if f != "egg" or line.may_leave_egg],
            )
            for line in prepared.fates_to_enter
        ],
    }
