"""The catalogue and its briefs, which anyone may read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from missions.catalogue import catalogue
from missions.selectors.catalogue import authorship, find_mission, written_by
from missions.wording import GAME_NAMES, mission_name, worded


@require_safe
def missions(request: HttpRequest) -> HttpResponse:
    """An unknown game shows them all."""
    chosen = request.GET.get("game", "")
    chosen = chosen if chosen in GAME_NAMES else ""
    listed = sorted(map(worded, catalogue().values()), key=lambda mission: mission.name)
    context = {
        "games": GAME_NAMES,
        "chosen": chosen,
        "shelves": [
            (name, [mission for mission in listed if mission.game == game])
            for game, name in GAME_NAMES.items()
            if chosen in ("", game)
        ],
        "own": [worded(row.mission()) for row in written_by(request.user)],
        "removed": [row.mission() for row in written_by(request.user, hidden=True)],
    }
    return render(request, "missions/catalogue.html", context)


@require_safe
def mission(request: HttpRequest, slug: str) -> HttpResponse:
    found = find_mission(slug)
    context = {
        "mission": found,
        "name": mission_name(found),
        "game": GAME_NAMES[found.game],
        "mine": authorship(request.user, slug) if found.own else None,
    }
    return render(request, "missions/mission.html", context)
