"""The editor. What is selected is the query string: `?sector=5&tool=merge&pick=6`."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from atlas import services
from atlas.forms import NameForm, PlayersForm, SectorForm, new_seed
from atlas.known_sites import setting_shown, show_maps_for
from atlas.models import LibraryMap, Upload
from atlas.opened_maps import OpenedMap, open_document
from atlas.players import remember_players, remembered_players
from atlas.previews import preview
from atlas.views.guards import library_page
from atlas.views.importing import WAITING_CAMPAIGN, WAITING_FORM
from atlas.wording import CHANGE_NAMES, SETTING_NAMES, map_kinds, word_remark
from mapgraph.advice import Room
from mapgraph.drawing.layers import marked
from mapgraph.editing import Edit
from mapgraph.remarks import MapError
from rulekit.text import gettext_noop

ISLANDS_LISTED = 12
TOOLS = ("borders", "merge")


@library_page("GET", "POST")
def editor(request: HttpRequest, library_map: LibraryMap) -> HttpResponse:
    if not library_map.sector_count:
        return redirect("sketch", library_map.pk)
    if "setting" in request.POST:
        show_maps_for(request, request.POST["setting"])
        return redirect(_address_after(request))
    problem, typed, setting = "", None, setting_shown(request)
    if request.method == "POST":
        if request.POST.get("type") == "set_sector":
            typed = SectorForm(
                map_kinds(open_document(library_map.document).native, setting), request.POST
            )
        try:
            if typed is None or typed.is_valid():
                _change(request, library_map, typed)
                return redirect(_address_after(request))
        except MapError as error:
            problem = word_remark(error.remark)
            library_map.refresh_from_db()
    opened = open_document(library_map.document)
    remember_players(request, request.GET.get("players"))
    players = PlayersForm(
        request.GET if "players" in request.GET else None, initial=remembered_players(request)
    )
    last_change = library_map.revisions.values_list("change", flat=True).first()
    selection = _selection(request, opened, typed)
    names = opened.board.names
    context = {
        **selection,
        "library_map": library_map,
        "opened": opened,
        "map": preview(opened, library_map, selection.get("marks", ""), setting),
        "setting": setting,
        "settings": SETTING_NAMES.items(),
        "problem": problem,
        "polling": "X-Live" in request.headers and "X-Account" not in request.headers,
        "sectors": names.items(),
        "islands": [
            {"sector": island[0], "name": names[island[0]], "size": len(island)}
            for island in opened.islands[:ISLANDS_LISTED]
        ],
        "more_islands": len(opened.islands[ISLANDS_LISTED:]),
        "players": players,
        "room": Room(library_map.sector_count, players.shown("players")),
        "last_change": last_change and CHANGE_NAMES[last_change],
        "seed": new_seed(),
        "naming": NameForm(initial={"name": library_map.name}, auto_id="map_%s"),
        "upload": Upload.objects.filter(library_map=library_map).defer("source").first(),
        "waiting_campaign": request.session.get(WAITING_CAMPAIGN),
        "form_is_waiting": WAITING_FORM in request.session,
    }
    response = render(request, "atlas/editor.html", context)
    response["Vary"] = "X-Live"
    return response


def _change(request: HttpRequest, library_map: LibraryMap, typed: SectorForm | None) -> None:
    posted = request.POST
    fields: dict[str, Any] = {
        n: posted[n] for n in ("type", "sector", "other", "seed") if n in posted
    }
    if "sectors" in posted:
        fields["sectors"] = posted.getlist("sectors")
    if typed:
        fields |= typed.changes()
    try:
        version = msgspec.convert(posted.get("version"), int, strict=False)
        undoing = fields.get("type") == "undo"
        change = None if undoing else msgspec.convert(fields, Edit, strict=False)
    except msgspec.ValidationError:
        raise MapError(gettext_noop("That form was incomplete, so nothing was changed.")) from None
    if change is None:
        services.undo(library_map, version)
    else:
        services.edit(library_map, change, version)


def _address_after(request: HttpRequest) -> str:
    """Borders are changed several at a time; any other tool is put down once it is used."""
    kept = {name: request.GET[name] for name in ("players", "sector") if name in request.GET}
    if request.GET.get("tool") == "borders":
        kept["tool"] = "borders"
    return f"{request.path}?{urlencode(kept)}".rstrip("?")


def _selection(request: HttpRequest, opened: OpenedMap, typed: SectorForm | None) -> dict[str, Any]:
    board, chosen = opened.board, request.GET.get("sector", "")
    if chosen not in board:
        return {}
    sector = opened.native.sectors[opened.layout.index[chosen]]
    tool = request.GET.get("tool") if request.GET.get("tool") in TOOLS else ""
    neighbours = board.ordered(board.neighbours(chosen))
    picks = board.ordered({s for s in request.GET.getlist("pick") if s in board} - {chosen})
    marks = [(neighbours, "neighbour"), (picks if tool == "merge" else [], "picked")]
    marks.append(([chosen], "picked"))
    kinds = map_kinds(opened.native, setting_shown(request))
    return {
        "sector": sector,
        "title": sector.name or _("Sector %(id)s") % {"id": sector.id},
        "tool": tool,
        "form": typed or SectorForm(kinds, initial=msgspec.structs.asdict(sector)),
        "neighbours": {s: board.names[s] for s in neighbours}.items(),
        "others": [(s, name) for s, name in board.names.items() if s != chosen],
        "picks": [(s, board.names[s]) for s in picks],
        "is_on_island": any(chosen in island for island in opened.islands),
        "marks": "".join(marked(opened.layout, sectors, kind) for sectors, kind in marks),
    }
