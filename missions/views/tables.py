"""Opening a table, joining one, and playing at it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from missions.catalogue import tracker_for
from missions.forms.fields import FieldsForm
from missions.forms.tables import GuestForm, NamesForm, TableForm, controls
from missions.rules.board import other
from missions.rules.tracker import Illegal
from missions.selectors.catalogue import find_mission
from missions.selectors.table_sight import sight_of
from missions.selectors.tables import (
    Seat,
    find_invited,
    find_seat,
    invited_side,
    side_names,
    word_rule,
)
from missions.services import tables
from missions.views.recent_tables import recent_seats, remember
from web.guards.limits import limits
from web.links import shareable
from web.live import live_page

form_page = require_http_methods(["GET", "HEAD", "POST"])


@limits(each_write="tables")
@form_page
def open_table(request: HttpRequest, slug: str) -> HttpResponse:
    mission = find_mission(slug)
    tracker = tracker_for(mission)
    data = request.POST if request.method == "POST" else None
    names, options = NamesForm(data), FieldsForm(tracker.options, data, prefix="option")
    if names.is_valid() and options.is_valid():
        players = names.cleaned_data["name_a"], names.cleaned_data["name_b"]
        try:
            return redirect(tables.open_casual_table(mission, options.values(), players).url())
        except Illegal as refusal:
            options.add_error(None, word_rule(refusal))
    context = {"mission": mission, "tracker": tracker, "names": names, "options": options}
    return render(request, "missions/table_open.html", context)


@limits(each_request="links")
@form_page
@never_cache
def join_table(request: HttpRequest, invitation: str) -> HttpResponse:
    table = find_invited(invitation)
    for seat in recent_seats(request):
        if seat.table.pk == table.pk:
            return _private(redirect("table", seat.token))
    side, names, problem = invited_side(table), side_names(table), ""
    data = request.POST if request.method == "POST" else None
    form = GuestForm(data, initial={"name": getattr(table, f"name_{side}")})
    if form.is_valid():
        try:
            # The browser already holds this secret, so it can try again if our answer is lost.
            seat = tables.take_side(
                table, form.cleaned_data["name"], request.META.get("CSRF_COOKIE", "")
            )
            return _private(redirect("table", seat.token))
        except Illegal as refusal:
            problem = word_rule(refusal, table)
    context = {"table": table, "form": form, "host": names[other(side)], "problem": problem}
    status = 409 if problem else 200
    return _private(render(request, "missions/table_join.html", context, status=status))


@form_page
def table_page(request: HttpRequest, seat: str) -> HttpResponse:
    token, problem, remark = seat, "", ""
    scripted = "X-Live" in request.headers
    if request.method == "POST":
        problem, remark = _act(find_seat(token), TableForm(request.POST))
        # The outbox's page still holds what was typed, and a message outlasts the next poll.
        if not problem or "X-Account" in request.headers:
            if problem or remark:
                messages.add_message(
                    request, messages.ERROR if problem else messages.INFO, problem or remark
                )
            return _private(redirect("table", token))
    held = find_seat(token)
    notices = {"problem": problem}
    response = live_page(
        request,
        "missions/table.html",
        held.etag,
        lambda: _context(request, held, refused=bool(problem)) | notices,
    )
    if not scripted:
        response.status_code = 409 if problem else 200
        remember(request, response, token)
    return _private(response)


def _act(seat: Seat, form: TableForm) -> tuple[str, str]:
    """Gives why it was refused, and anything else that the player should be told."""
    if not form.is_valid():
        return _("That entry could not be read. Please try again."), ""
    do, side, number = (form.cleaned_data[name] for name in ("do", "side", "number"))
    try:
        if do == "tap":
            event = form.cleaned_data["event"]
            if not tables.tap(seat, event, side, form.values(), number, form.pressed()):
                return "", _("That had just been entered, so it counts once.")
        elif do in ("undo", "agree"):
            tables.undo(seat, number, agreed=do == "agree")
        elif do == "keep":
            tables.keep_entry(seat)
        elif do == "invite_again":
            tables.invite_again(seat)
        elif do == "withdraw":
            tables.withdraw_invitation(seat)
        else:
            tables.arrange(seat, shared=do == "share", guest=side)
    except Illegal as refusal:
        return word_rule(refusal, seat.table), ""
    return "", ""


def _context(request: HttpRequest, seat: Seat, refused: bool) -> dict[str, Any]:
    table, sight = seat.table, sight_of(seat)
    guest, winner = invited_side(table), sight.verdict and sight.verdict.winner
    invitation = reverse("join_table", args=[table.invitation])
    names: dict[Any, str] = sight.names
    return {
        "mission": table.mission,
        "battle_sheet": table.battle_sheet,
        "sight": sight,
        "two_sided": table.tracker.two_sided,
        "panels": controls(seat, sight, request.POST if refused else None),
        "winner": names.get(winner),
        "asker": names.get(table.undo_asked_by),
        "undoer": sight.undo and not seat.plays(sight.undo.takes) and names.get(sight.undo.takes),
        "invitation": seat.invitation and shareable(request, invitation),
        "invited_again": table.invited_again,
        "rival": seat.may_invite_again and names["b" if seat.player == "a" else "a"],
        "round": table.rounds.select_related("tournament").first(),
        "shared": table.seating == table.Seating.SHARED,
        "guest": names[guest],
        "host": names[other(guest)],
        "host_side": other(guest),
    }


def _private(response: HttpResponse) -> HttpResponse:
    """The address is a secret. `no-referrer` would blank the Origin that CSRF checks."""
    response["Referrer-Policy"] = "strict-origin"
    response["X-Robots-Tag"] = "noindex"
    return response
