"""The organiser's one screen for an evening: who came, their pairs, the results, what is next."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import resolve
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.features.club_night import forms, pairs
from campaigns.features.club_night.pairs import Draft
from campaigns.features.club_night.selector import pairings
from campaigns.features.club_night.service import Entry, enter_results, start_battles
from campaigns.features.club_night.views import summary_context
from campaigns.forms.move import result_values
from campaigns.rules import claims, combat, conquest, recording
from campaigns.rules.moves import Phase
from campaigns.selectors.rows import label_of, parties_of
from campaigns.services.play import organiser_seats
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.wording.names import listed
from campaigns.wording.refusals import word_refusal

# How long the organiser's session remembers who came, for a latecomer or another round.
AN_EVENING = timedelta(hours=12)
SESSION_KEY = "club_night"


@campaign_page("organisers", ("GET", "POST"))
def evening(visit: Visit) -> HttpResponse:
    """Never live: its forms must keep the turn that the organiser was looking at."""
    if visit.posted is None:
        return _page(visit)
    return _pair(visit) if "pairing" in visit.posted else _enter(visit)


def _back(visit: Visit, part: str, draft: Draft | None = None, picked: int = 0) -> HttpResponse:
    """A draft is the query string, so that a reload keeps it and nothing is stored."""
    params = {"here": draft.here, "paired": draft.paired} if draft else {}
    query = urlencode({**params, **({"picked": picked} if picked else {})}, doseq=True)
    return redirect(f"{visit.request.path}{query and '?'}{query}#{part}")


def _pair(visit: Visit) -> HttpResponse:
    visit.require_map()
    data, situation = visit.posted, visit.situation
    draft = forms.read_draft(data, situation.players)
    with telling_refusals(visit.request):
        if len(draft.here) < 2:
            raise ValidationError(_("Please tick at least two players."))
        outdated = draft.here != forms.read_players(data, "drafted_for", situation.players)
        if "propose" in data or outdated:
            if "propose" not in data:
                messages.info(visit.request, _("The ticks have changed, so here are new pairs."))
            return _back(visit, "pairs", pairs.first_draft(situation, draft.here))
        if "start" not in data:
            return _swap(visit, draft)
        count = start_battles(visit.campaign, visit.account, forms.read_start(data, draft))
        told = ngettext("%(count)s battle started.", "%(count)s battles started.", count)
        again = _("Those battles were already started.")
        messages.success(visit.request, told % {"count": count} if count else again)
        _remember(visit, draft.here)
        return _back(visit, "results")
    return _back(visit, "pairs", draft)


def _swap(visit: Visit, draft: Draft) -> HttpResponse:
    """The first tap picks a player, and the second swaps them or, on the same one, lets go."""
    picked, tapped = (forms.read_players(visit.posted, n, draft.here) for n in ("picked", "tap"))
    if picked and tapped:
        return _back(visit, "pairs", draft.swapped(picked[0], tapped[0]))
    return _back(visit, "pairs", draft, next(iter(tapped), 0))


def _remember(visit: Visit, here: tuple[int, ...]) -> None:
    until = (timezone.now() + AN_EVENING).timestamp()
    visit.request.session[SESSION_KEY] = {"of": visit.campaign.pk, "until": until, "here": here}


def _remembered(visit: Visit) -> list[int]:
    kept = visit.request.session.get(SESSION_KEY, {})
    holds = kept and kept["of"] == visit.campaign.pk and timezone.now().timestamp() < kept["until"]
    return list(kept["here"]) if holds else []


def _enter(visit: Visit) -> HttpResponse:
    entries: list[Entry] = []
    turn = visit.campaign.turn
    with telling_refusals(visit.request):
        entries = enter_results(visit.campaign, visit.account, forms.read_results(visit.posted))
    visit.campaign.refresh_from_db()
    _tell_successes(visit, Counter(entry.fate for entry in entries))
    if entries and visit.campaign.turn != turn:
        messages.success(visit.request, _("Turn %(turn)s is over.") % {"turn": turn})
    if entries and not any(entry.refusal for entry in entries):
        return _back(visit, "next")
    return _page(replace(visit), entries)


def _tell_successes(visit: Visit, fates: Counter[str]) -> None:
    if count := fates["entered"]:
        told = ngettext("%(count)s result entered.", "%(count)s results entered.", count)
        messages.success(visit.request, told % {"count": count})
    if fates["reported"]:
        told = _("Your own result went in as your report, for your opponent to confirm.")
        messages.success(visit.request, told)
    if set(fates) == {"unchanged"}:
        messages.success(visit.request, _("Those results were already entered."))


def _page(visit: Visit, entries: list[Entry] | None = None) -> HttpResponse:
    game = visit.situation.game
    in_play = game.progress.phase in (Phase.CONQUEST, Phase.COMBAT) and not game.clock.paused_at
    may_pair = in_play and not visit.campaign.is_series
    return visit.page(
        "campaigns/evening.html",
        in_play=in_play,
        may_record=recording.is_open(game),
        **(_pairing_context(visit) if may_pair else {}),
        **_results_context(visit, entries or []),
        **_next_context(visit),
        **summary_context(visit),
    )


def _pairing_context(visit: Visit) -> Context:
    situation, query = visit.situation, visit.request.GET
    game, draft = situation.game, forms.read_draft(query, situation.players)
    came = _remembered(visit)
    # Most of a club comes, so it is quicker to untick the rest.
    ticked = draft.here or came or [number for number in game.seats if game.is_present(number)]
    for_results = bool(visit.posted) or resolve(visit.request.path_info).url_name == "results"
    return {
        "roll": [(label_of(situation, n), game.seats[n].team, n in ticked) for n in game.seats],
        "under_way": bool(came),
        "folded": not draft.here and (bool(came) or for_results),
        **(_draft_context(visit, pairs.up_to_date(situation, draft)) if draft.here else {}),
    }


def _draft_context(visit: Visit, draft: Draft) -> Context:
    situation = visit.situation
    review = pairs.review(situation, draft)
    movable = [*draft.paired, *(player for player, _why in review.bench)]
    picked = forms.read_players(visit.request.GET, "picked", movable)
    return {
        "draft": draft,
        "picked": label_of(situation, picked[0]) if picked else None,
        "pairs": parties_of(situation, draft.pairs),
        "kept": [parties_of(situation, battle.parties) for battle in review.kept],
        "voided": [(battle.id, parties_of(situation, battle.parties)) for battle in review.voided],
        "bench": [(label_of(situation, player), why) for player, why in review.bench],
        "done": [label_of(situation, player) for player in review.done],
        "problem": review.refusal and word_refusal(review.refusal),
    }


def _results_context(visit: Visit, entries: list[Entry]) -> Context:
    situation, table = visit.situation, visit.situation.game.options.claims
    typed = visit.posted or QueryDict()
    if typed.get("turn") != str(visit.campaign.turn):
        typed = QueryDict()
    refused = {entry.battle: word_refusal(entry.refusal) for entry in entries if entry.refusal}
    seats = organiser_seats(situation, visit.viewer)
    rows, shown = [], pairings(situation)
    for pairing in shown:
        battle = pairing.sheet.battle
        reported_major = bool(battle.report and battle.report.major)
        rows.append(
            {
                "pairing": pairing,
                "sides": list(zip(result_values(battle), pairing.parties, strict=True)),
                "chosen": typed.get(f"result-{battle.id}"),
                "forfeit": f"forfeit-{battle.id}" in typed,
                "major": f"major-{battle.id}" in typed if typed else reported_major,
                "may_be_major": reported_major or table.major_win > table.win,
                "is_own": not combat.may_rule(battle, seats),
                "problem": refused.pop(battle.id, None),
            }
        )
    return {
        "rows": rows,
        "refused": sorted(refused.items()),
        "any_refused": any(entry.refusal for entry in entries),
        "any_open": any(pairing.awaits_result for pairing in shown),
    }


def _next_context(visit: Visit) -> Context:
    situation, game = visit.situation, visit.situation.game
    to_act = conquest.yet_to_act(game) if game.progress.phase == Phase.CONQUEST else []
    to_act = [player for player in to_act if player not in game.progress.ready]
    return {
        "claims": [(label_of(situation, p), n) for p, n in sorted(claims.unspent(game).items())],
        "to_act": listed(map(situation.names.player, to_act)),
        "unapplied": any(battle.status == "settled" for battle in game.undecided()),
    }
