import hashlib
from typing import Any, cast

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from missions.forms.tournaments import AnnouncementForm, RoundTableForm
from missions.models import Tournament
from missions.rules.mission import Game
from missions.rules.tracker import Illegal
from missions.selectors import tournaments as selectors
from missions.selectors.tables import word_rule
from missions.services import tournaments as services
from missions.wording import GAME_NAMES
from web.guards.limits import limits
from web.links import shareable
from web.live import live_page
from web.seen import digest, holding
from web.words import word

form_page = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    context = {}
    if isinstance(account := request.user, User):
        games = {game: name for game, name in GAME_NAMES.items() if _offers(account, game)}
        context = {"tournaments": selectors.tournaments_of(account), "games": games}
    return render(request, "missions/tournaments.html", context)


@limits(each_write="events")
@login_required
@form_page
def new_tournament(request: HttpRequest) -> HttpResponse:
    game = request.GET.get("game", "")
    if not _offers(cast(User, request.user), game):
        return redirect("tournaments")
    return _announcement_page(request, game, None)


@login_required
@form_page
def edit_tournament(request: HttpRequest, key: str) -> HttpResponse:
    found = _umpired(request, key)
    if request.method != "POST" and selectors.is_fixed(found):
        messages.error(request, word(services.FIXED))
        return redirect(found)
    with holding(request, found):
        return _announcement_page(request, found.game, found)


@require_safe
def tournament(request: HttpRequest, key: str) -> HttpResponse:
    found = selectors.find_tournament(key)
    sheet = selectors.tournament_sheet(found)
    context = {
        "sheet": sheet,
        "game": GAME_NAMES[found.game],
        "time_zone": found.time_zone,
        "umpiring": request.user == found.umpire,
        "link": shareable(request, found.get_absolute_url()),
    }
    return live_page(request, "missions/tournament.html", _etag(request, sheet), lambda: context)


@login_required
@require_POST
def make_draw(request: HttpRequest, key: str) -> HttpResponse:
    found = _umpired(request, key)
    try:
        services.make_draw(found, cast(User, request.user))
    except Illegal as refusal:
        messages.error(request, word_rule(refusal))
    return redirect(found)


@login_required
@form_page
def delete_tournament(request: HttpRequest, key: str) -> HttpResponse:
    found = _umpired(request, key)
    if request.method != "POST":
        return render(request, "missions/tournament_delete.html", {"tournament": found})
    services.delete_tournament(found, cast(User, request.user))
    return redirect("tournaments")


@require_safe
def codes(request: HttpRequest, key: str) -> HttpResponse:
    sheet = selectors.tournament_sheet(selectors.find_tournament(key))
    rounds = [one for one in sheet.rounds if str(one.number) == request.GET.get("round")]
    links = [(one, shareable(request, one.path)) for one in rounds or sheet.rounds]
    return render(request, "missions/tournament_codes.html", {"sheet": sheet, "codes": links})


@limits(each_write="tables")
@form_page
def tournament_round(request: HttpRequest, key: str, number: int) -> HttpResponse:
    found = selectors.find_round(key, number)
    form = RoundTableForm(selectors.left_to_players(found), _posted(request))
    if form.is_valid():
        try:
            table = services.open_round_table(found.tournament, number, form.names(), form.values())
        except Illegal as refusal:
            form.add_error(None, word_rule(refusal))
        else:
            return redirect(table.url())
    sheet = selectors.round_sheet(found)
    context = {
        "tournament": found.tournament,
        "round": sheet,
        "umpiring": request.user == found.tournament.umpire,
        "form": form,
        "link": shareable(request, sheet.path),
    }
    etag = _etag(request, sheet, found.tournament.announced_at)
    return live_page(request, "missions/tournament_round.html", etag, lambda: context)


@login_required
@form_page
def round_table(request: HttpRequest, key: str, number: int, table: int) -> HttpResponse:
    """The umpire's page for a stray table."""
    _umpired(request, key)
    found, account = selectors.find_round(key, number), cast(User, request.user)
    stray = selectors.find_round_table(found, table)
    seen, do = digest(stray.verdict), request.POST.get("do")
    if request.POST.get("seen", seen) != seen:
        messages.error(
            request, _("This table’s result has changed. Read it again before you decide.")
        )
        return redirect(request.path)
    if do == "remove":
        services.remove_table(found, account, table)
    elif do == "reopen" or do in services.RULINGS:
        ruling = None if do == "reopen" else cast(services.Ruling, do)
        services.settle_table(found, account, table, ruling)
    else:
        context = {"round": found, "table": selectors.result_of(stray), "seen": seen}
        return render(request, "missions/tournament_table.html", context)
    return redirect(f"{found.get_absolute_url()}#results")


def _announcement_page(request: HttpRequest, game: str, current: Tournament | None) -> HttpResponse:
    account = cast(User, request.user)
    offered = selectors.scenarios_for(account, game)
    form = AnnouncementForm(_posted(request), cast(Game, game), offered, current)
    seen, in_the_way = digest(current and current.announced_at), False
    if current and request.POST.get("seen", seen) != seen:
        form.add_error(
            None,
            _("The announcement has changed since you opened this page. Save again to replace it."),
        )
    if form.is_valid():
        try:
            if current:
                return redirect(services.amend(current, account, form.announcement()))
            return redirect(services.announce(account, form.announcement()))
        except Illegal as refusal:
            form.add_error(None, word_rule(refusal))
            in_the_way = isinstance(refusal, services.TablesInTheWay)
    context = {
        "form": form,
        "game": GAME_NAMES[game],
        "tournament": current,
        "seen": seen,
        "in_the_way": in_the_way,
    }
    return render(request, "missions/tournament_form.html", context)


def _offers(account: User, game: str) -> bool:
    return bool(selectors.scenarios_for(account, game))


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _umpired(request: HttpRequest, key: str) -> Tournament:
    found = selectors.find_tournament(key)
    if request.user != found.umpire:
        raise PermissionDenied(_("Only the tournament’s umpire can do this."))
    return found


def _etag(request: HttpRequest, *shown: object) -> str:
    content = msgspec.json.encode([request.user.pk, get_language(), *shown])
    return f'"{hashlib.sha256(content).hexdigest()[:32]}"'
