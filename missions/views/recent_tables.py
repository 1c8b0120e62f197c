"""A device remembers its tables in a cookie, because a player needs no account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from missions.selectors.tables import Seat, find_seats, side_names, verdict_of

COOKIE = "salient_tables"
KEPT = 20
YEAR = 365 * 24 * 3600


def recent_seats(request: HttpRequest) -> list[Seat]:
    return find_seats(_tokens(request))


def remember(request: HttpRequest, response: HttpResponse, token: str) -> None:
    tokens = [token, *(one for one in _tokens(request) if one != token)][:KEPT]
    response.set_cookie(
        COOKIE, ".".join(tokens), YEAR, secure=request.is_secure(), httponly=True, samesite="Lax"
    )


@require_safe
@never_cache
def recent_tables(request: HttpRequest) -> HttpResponse:
    rows = []
    for seat in recent_seats(request):
        names, verdict = side_names(seat.table), verdict_of(seat.table)
        winner = verdict and verdict.winner and names[verdict.winner]
        rows.append({"seat": seat, "names": names, "verdict": verdict, "winner": winner})
    return render(request, "missions/tables.html", {"rows": rows})


def _tokens(request: HttpRequest) -> list[str]:
    held = request.COOKIES.get(COOKIE, "").split(".")[:KEPT]
    return [token for token in held if token and token.isascii() and token.isprintable()]
