"""The organiser's form for the counters, and their section of an army's page."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.features.counters.forms import AdjustmentForm, CountersForm
from campaigns.features.counters.selector import history
from campaigns.rules import counters
from campaigns.rules.moves import AdjustCounter, Phase, SetOptions
from campaigns.services import setup
from campaigns.services.play import make_move
from campaigns.services.specs import SettingsChanges
from campaigns.views.corrections import review
from campaigns.views.guards import Context, Visit, campaign_page, one_at_a_time, telling_refusals
from campaigns.views.seats import army_page
from campaigns.wording.counters import signed
from web.merging import Merge

LINES_SHOWN = 8


@campaign_page("organisers", ("GET", "POST"))
@one_at_a_time
def edit_counters(visit: Visit) -> HttpResponse:
    stored = CountersForm(None, visit.situation)
    merge = Merge(visit.posted, lists={_("Counters"): stored.rows})
    form = CountersForm(merge.data, visit.situation)
    if "preview" in visit.request.POST:
        form.errors.pop("reason", None)
    elif form.is_valid() and not merge.clashes and (answer := _save(visit, form)):
        return answer
    return visit.page("campaigns/counters/edit.html", form=form, merge=merge)


def _save(visit: Visit, form: CountersForm) -> HttpResponse | None:
    options = form.options()
    if visit.campaign.phase != Phase.LOBBY:
        said = form.cleaned_data
        return review(visit, SetOptions(options, said["reason"], said["discard"]))
    with telling_refusals(visit.request):
        setup.change_settings(visit.campaign, visit.account, SettingsChanges(options=options))
        messages.success(visit.request, _("The counters are saved."))
        return visit.go_to("desk")
    return None


@campaign_page("readers", ("GET", "POST"))
def army(visit: Visit, number: int) -> HttpResponse:
    """An army's page takes its own form, since what is typed is kept by the page's address."""
    if visit.posted is not None and not visit.viewer.may_move_for(visit.player(number)):
        raise PermissionDenied
    form = AdjustmentForm(visit.posted, visit.situation.setup.options)
    with telling_refusals(visit.request):
        if form.is_valid():
            said, adds = form.cleaned_data, "add" in visit.posted
            by = said["amount"] if adds else -said["amount"]
            to = None if _may_spend(visit, number) and not adds else number
            move = AdjustCounter(said["counter"], by, said["reason"], to)
            make_move(visit.campaign, visit.actor, move)
            messages.success(visit.request, _("It is in the army’s history."))
            return visit.go_to("player", number)
    return army_page(visit, number, adjustment=form)


def _may_spend(visit: Visit, number: int) -> bool:
    campaign = visit.campaign
    is_stopped = campaign.paused_at or campaign.phase == Phase.FINISHED
    return number == visit.viewer.number and not is_stopped


def counters_context(visit: Visit, number: int) -> Context:
    """For `campaigns/counters/army.html`."""
    situation = visit.situation
    game, known = situation.game, situation.setup.options.counters
    lines = [
        (line, known[line.counter].name, signed(line.by)) for line in history(situation, number)
    ]
    is_over = game.progress.phase == Phase.FINISHED
    income = {} if is_over else counters.income(game, number)
    return {
        "held": [(known[k].name, n, income.get(k)) for k, n in counters.held(game, number).items()],
        "lines": lines[:LINES_SHOWN],
        "older_lines": lines[LINES_SHOWN:],
        "may_spend": _may_spend(visit, number),
    }
