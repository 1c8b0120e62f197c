"""The rally on one sheet of paper, worked out by the tracker's own functions."""

from itertools import zip_longest

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from missions.catalogue import catalogue
from missions.rules.rally.course import Melee, RallyTurn, back_on_turn, course
from missions.rules.rally.wording import MARKERS, RESULTS, STATES, move_owed
from rulekit.words import say
from web.words import word

COLUMNS = (
    (RESULTS["draw"], Melee("draw")),
    (RESULTS["fall_back"], Melee("fall_back")),
    (RESULTS["retreat"], Melee("retreat")),
    (RESULTS["rout"], Melee("rout")),
    (say("Pursued"), Melee("retreat", pursued=True)),
    (RESULTS["won"], Melee("won")),
    (say("Pursues"), Melee("won", pursues=True)),
)


@require_safe
def rally_aid(request: HttpRequest) -> HttpResponse:
    columns = [[_cell(melee, now) for now in course(melee)] for _, melee in COLUMNS]
    context = {
        "mission": catalogue()["rally"],
        "headings": [word(heading) for heading, _ in COLUMNS],
        "rows": list(zip_longest(*columns)),
        "returns": [back_on_turn(melee) for _, melee in COLUMNS],
    }
    return render(request, "missions/rally_aid.html", context)


def _cell(melee: Melee, now: RallyTurn) -> dict[str, object]:
    return {
        "turn": now,
        "state": word(STATES[now.state]),
        "move": word(move_owed(melee, now)),
        "marker": word(MARKERS[now.marker]),
    }
