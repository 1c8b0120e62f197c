"""Writing a campaign list. Every post saves the draft, and shows it again as it was typed."""

from dataclasses import replace

import msgspec
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.utils.translation import gettext

from campaigns.forms.lists import is_row_key, read_lines, read_saved
from campaigns.models import Player
from campaigns.rules import attrition
from campaigns.rules.moves import FreezeList, WriteList
from campaigns.selectors.lists import frozen_seasons, list_state, original_list, visible_roster
from campaigns.services.play import make_move
from campaigns.views.guards import Context, Visit, campaign_page, one_at_a_time, telling_refusals
from campaigns.wording.factions import factions_offered
from campaigns.wording.refusals import word_refusal
from rosters.drafts import check_lines, read_list_file
from rosters.forms import ProfileForm
from rosters.merging import Rows, Saved, merged, savable
from rosters.readers.builders.limits import MAX_BYTES
from rosters.readers.sheets import Line, Sheet, lines_of
from rosters.rules.roster import Roster
from rosters.wording import faction_name, trait_names
from rulekit.refusal import Illegal, Refusal
from rulekit.text import MB
from rulekit.words import say
from web.guards.limits import FILE_BYTES, limits
from web.seen import digest
from web.words import word

TEMPLATE = "campaigns/edit_list.html"
MAIN_CELLS = ("copies", "points", "swc", "availability")
MORE_CELLS = ("wip", "strategos", "swc_bonus")
WHEN_EMPTY = {"copies": "1", "swc": "0", "availability": "∞", "wip": "13"}


@limits(most_bytes=FILE_BYTES, file_megabytes=MAX_BYTES // MB)
@campaign_page("members", ("GET", "POST"))
def edit_list(visit: Visit) -> HttpResponse:
    # Before the lock, since a workbook takes a while.
    return _edit(visit, _imported(visit))


@one_at_a_time
def _edit(visit: Visit, imported: Sheet | Refusal | None) -> HttpResponse:
    seat, situation = visit.seat, visit.situation
    if seat is None:
        raise Http404
    roster = visible_roster(situation, visit.viewer, seat, attrition.list_season(situation.game))
    if roster.frozen:
        if visit.posted is not None and visit.posted.get("do") != "confirm":
            late = gettext("The list was frozen meanwhile, so these changes are not saved.")
            messages.error(visit.request, late)
        return visit.go_to("roster", seat.number)
    if not visit.viewer.may_see_secrets_of(seat):
        raise PermissionDenied
    if visit.posted is None:
        rows = dict(enumerate(lines_of(roster.models, roster.commander)))
        context = _context(visit, seat, roster, rows, rows)
        confirming = "freeze" in visit.request.GET and not context["list"].faults
        return visit.page("campaigns/freeze_list.html" if confirming else TEMPLATE, **context)
    if visit.posted.get("do") != "confirm":
        return _write(visit, seat, roster, imported)
    if visit.posted.get("seen", digest(roster)) != digest(roster):
        changed = gettext("The list was changed elsewhere, so it is not frozen. Please check it.")
        messages.error(visit.request, changed)
        return visit.go_to("edit_list", query=visit.query())
    with telling_refusals(visit.request):
        make_move(visit.campaign, visit.actor, FreezeList(player=seat.number))
        messages.success(visit.request, gettext("The list is frozen."))
        return visit.go_to("roster", seat.number)
    return visit.go_to("edit_list", query=visit.query())


def _write(
    visit: Visit, seat: Player, stored: Roster, imported: Sheet | Refusal | None
) -> HttpResponse:
    posted, typed, seen = visit.posted, read_lines(visit.posted), read_saved(visit.posted)
    action, faction = posted.get("do"), posted.get("faction", "other")
    pasted, sheet, errors = posted.get("pasted", ""), None, []
    if seen and faction == seen.faction:
        faction = stored.faction
    if action == "last_season" and (last := _last_list(visit, seat)):
        sheet, faction = Sheet(lines_of(last.models, last.commander), []), last.faction
    elif isinstance(imported, Refusal):
        errors.append(word_refusal(imported))
    elif imported:
        sheet, pasted = imported, pasted if visit.request.FILES else ""
    if sheet:
        kept = {key: row for key, row in typed.items() if not (row.is_blank or action == "replace")}
        # The Commander already chosen stays, whoever the import names.
        has_commander = any(row.commander for row in kept.values())
        added = [replace(line, commander=False) if has_commander else line for line in sheet.lines]
        typed = kept | dict(enumerate(added, max(_keys_used(visit), default=0) + 1))
    rows, last_saved = merged(typed, seen, stored) if seen else (typed, {})
    saved = savable(rows, last_saved)
    draft = check_lines(list(saved.values()))
    move = WriteList(tuple(draft.models), faction, draft.commander, player=seat.number)
    roster = Roster(faction, move.models, (draft.commander,) if draft.commander else ())
    context = _context(visit, seat, roster, rows, saved)
    notes = [word(note) for note in sheet.notes] if sheet else []
    if was_merged := rows != typed:
        notes.append(
            gettext("This list was also changed elsewhere. Both sets of changes are here.")
        )
    try:
        make_move(visit.campaign, visit.actor, move)
    except Refusal as refusal:
        errors.append(word_refusal(refusal))
        context |= {"not_saved": True, "saved": posted.get("saved", "")}
    else:
        # A save that waited behind this one knows nothing of rows that came or went.
        context["is_as_sent"] = not (was_merged or sheet or "remove" in posted)
        if action == "freeze" and (context["list"].faults or context["bad_rows"]):
            errors.append(gettext("The list cannot be frozen until its faults are mended."))
        elif action == "freeze" and not was_merged:
            return visit.go_to("edit_list", query=visit.query(freeze=1))
    return replace(visit).page(
        TEMPLATE, **context, errors=errors, notes=notes, pasted=pasted, imported=bool(sheet)
    )


def _imported(visit: Visit) -> Sheet | Refusal | None:
    if visit.request.POST.get("do") not in ("add", "replace"):
        return None
    file = visit.request.FILES.get("file")
    data = file.read() if file else visit.posted.get("pasted", "").encode()
    if not data.strip():
        return Illegal("unreadable_list", say("Paste your list, or choose its file."))
    try:
        return read_list_file(data)
    except Refusal as refusal:
        return refusal


def _last_list(visit: Visit, seat: Player) -> Roster | None:
    if seasons := frozen_seasons(visit.situation, seat):
        return original_list(visible_roster(visit.situation, visit.viewer, seat, seasons[-1]))
    return None


def _context(visit: Visit, seat: Player, roster: Roster, rows: Rows, saved: Rows) -> Context:
    game, lines = visit.situation.game, list(rows.values())
    if not lines or not lines[-1].is_blank:
        rows = {**rows, max([*rows, *_keys_used(visit)], default=0) + 1: Line()}
    problems = check_lines(list(rows.values())).problems
    traits = trait_names(game.options.setting, [trait for line in lines for trait in line.traits])
    return {
        "list": list_state(visit.situation, seat, attrition.list_season(game), roster),
        "saved": msgspec.json.encode(Saved(roster.faction, saved)).decode(),
        "seen": digest(roster),
        "factions": [
            (key, faction_name(one))
            for key, one in factions_offered(game.options, roster.faction).items()
        ],
        "traits": [(trait, str(name)) for trait, name in traits.items()],
        "bad_rows": sum(map(bool, problems)),
        "rows": [
            {
                "key": str(key),
                "line": line,
                "main": _cells(line, MAIN_CELLS),
                "more": _cells(line, MORE_CELLS),
                "trait_names": [name for t, name in traits.items() if t in line.traits],
                "problems": own,
            }
            for (key, line), own in zip(rows.items(), problems, strict=True)
        ],
    }


def _keys_used(visit: Visit) -> list[int]:
    """A new row must not take one: the page would go on showing the old row's cells."""
    return [int(key) for key in visit.request.POST.getlist("row") if is_row_key(key)]


def _cells(line: Line, names: tuple[str, ...]) -> list[tuple[object, ...]]:
    fields = ProfileForm.base_fields
    return [(n, fields[n].label, line.cells.get(n, ""), WHEN_EMPTY.get(n, "")) for n in names]
