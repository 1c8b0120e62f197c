"""Corrections: choose one, fill it in, see what it would change, confirm."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from campaigns.forms.corrections import FORMS, CorrectionForm, ResultForm
from campaigns.forms.move import form_key
from campaigns.rules import attrition, scores
from campaigns.rules.moves import Phase
from campaigns.rules.state import Battle
from campaigns.selectors.differences import battle_title
from campaigns.selectors.journal import entries
from campaigns.selectors.pointing import Choice
from campaigns.selectors.situation import Situation, from_row, read
from campaigns.services.play import make_move
from campaigns.services.previews import Correcting, preview
from campaigns.views.cards import cards_context, todays_hands
from campaigns.views.guards import Context, Visit, campaign_page
from campaigns.views.losses import score_context
from campaigns.views.map import map_context
from campaigns.wording.battles import word_status
from campaigns.wording.refusals import word_refusal
from mapgraph.drawing.layers import marked
from rulekit.refusal import Refusal

NOT_CARRIED = ("csrfmiddlewaretoken", "step", "version", "if_changed_hands")


@campaign_page("organisers", ("GET", "POST"))
def corrections(visit: Visit) -> HttpResponse:
    """Never live: a confirmation must keep the version that was previewed."""
    what = visit.request.GET.get("what")
    if what is None:
        return _menu(visit)
    form = _form(visit, what)
    if form.is_valid() and (answer := review(visit, form.move())):
        return answer
    context: Context = {"form": form}
    pointed = [form[name].value() for name in ("sector", "other") if name in form.fields]
    if isinstance(form, ResultForm):
        context |= _battle_row(visit, form.battle)
        context |= score_context(visit, form.battle, scores.latest(form.battle))
        pointed = [form.battle.source, form.battle.target]
    if what == "rewind" and (to := _number(form["to"].value())):
        context["journal"] = entries(visit.situation, to + 1, size=1)
    if pointed:
        context["map"] = _map(visit.situation, pointed)
    return visit.page("campaigns/corrections/form.html", **context)


def review(visit: Visit, move: Correcting) -> HttpResponse | None:
    """Previews a posted correction, or makes one that was previewed. None sends the form back."""
    posted, step = visit.posted, visit.posted.get("step")
    if step == "edit":
        return None
    moved_on = False
    if step == "confirm":
        try:
            seen, key = _number(posted.get("version")), form_key(posted, move)
            make_move(visit.campaign, visit.actor, move, key, version=seen)
        except Refusal as refusal:
            if not (moved_on := refusal.code == "stale"):
                messages.error(visit.request, word_refusal(refusal))
                return None
            visit.situation = read(visit.campaign)
        else:
            messages.success(visit.request, _("The correction is made."))
            return visit.go_to("journal")
    context: Context = {
        "moved_on": moved_on,
        "carried": [(n, v) for n, values in posted.lists() if n not in NOT_CARRIED for v in values],
    }
    try:
        changes, after = preview(visit.situation, visit.viewer, move)
    except Refusal as refusal:
        if refusal.code != "sector_conflict":
            messages.error(visit.request, word_refusal(refusal))
            return None
        context["conflict"] = word_refusal(refusal)
        context["map"] = _map(visit.situation, [str(refusal.params["sector"])])
    else:
        context |= {
            "changes": changes,
            "chosen": posted.get("if_changed_hands"),
            "map": _map(after, changes.marked),
        }
    return visit.page("campaigns/corrections/preview.html", **context)


def _form(visit: Visit, what: str) -> CorrectionForm:
    query = visit.request.GET
    if what == "result":
        row = visit.campaign.challenges.filter(number=_number(query.get("battle"))).first()
        if row is None:
            raise Http404
        return ResultForm(visit.posted, visit.situation, from_row(row, Battle))
    if what not in FORMS:
        raise Http404
    if FORMS[what].needs_map:
        visit.require_map()
    return FORMS[what](visit.posted, visit.situation, query.dict())


def _menu(visit: Visit) -> HttpResponse:
    campaign, situation = visit.campaign, visit.situation
    sector = visit.request.GET.get("sector")
    sector = sector if sector in situation.setup.board.sectors else None
    battles = [from_row(row, Battle) for row in campaign.challenges.order_by("-number")]
    return visit.page(
        "campaigns/corrections/menu.html",
        sector=sector,
        kinds=[
            (what, form.title)
            for what, form in FORMS.items()
            if what != "rewind"
            and not (what == "border" and campaign.is_mapless)
            and campaign.phase != Phase.LOBBY
            and (form.needs_map if sector else not (form.needs_map and campaign.is_series))
        ],
        battles=[
            _battle_row(visit, battle)
            for battle in battles
            if sector is None or sector in (battle.source, battle.target)
        ],
        map=_map(situation, [sector]),
    )


def _battle_row(visit: Visit, battle: Battle) -> Context:
    situation = visit.situation
    return {
        "battle": battle,
        "title": battle_title(battle, situation.names),
        "status": word_status(battle, situation.names),
        "fielded": [
            situation.players[player]
            for player in battle.sides
            if battle.preparations and attrition.roster_of(situation.game, player).fates(battle.id)
        ],
    }


def _map(situation: Situation, sectors: Iterable[str | None]) -> Context | None:
    if situation.campaign.is_series:
        return None
    if situation.campaign.is_mapless:
        return cards_context(todays_hands(situation), [("chosen", sectors)])
    layout = situation.map.layout
    shown = [sector for sector in sectors if sector and sector in layout.spots]
    marks = marked(layout, shown, "corrected-halo") + marked(layout, shown, "corrected")
    return map_context(situation, Choice()) | {"marks": marks}


def _number(text: str | None) -> int:
    """0, which numbers nothing, for anything else."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0
