"""The strategic phase, one step at a time."""

from contextlib import suppress
from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.forms import preparation as forms
from campaigns.forms.move import form_key, read_move
from campaigns.rules import casualties
from campaigns.rules.moves import PickArmy, PlanCovertly
from campaigns.rules.state import Battle
from campaigns.selectors.battles import sheet
from campaigns.selectors.next_step import NextStep, army_totals, plan_cost
from campaigns.selectors.preparation import BattlePreparation, PreparedSide, phase_for
from campaigns.selectors.preparation import preparation as read_preparation
from campaigns.services.play import make_move
from campaigns.views.guards import Context, Visit, campaign_page, one_at_a_time, telling_refusals
from campaigns.wording.preparation import COVERT_EFFECTS, DOING
from rosters.rules.covert import CovertPlan
from rosters.wording import STATUS_NAMES
from rulekit.refusal import Illegal
from web.seen import digest

TEMPLATE = "campaigns/preparation.html"
OWN_SAVE = "preparation_saved"


@campaign_page("readers", ("GET", "POST"))
@one_at_a_time
def preparation(visit: Visit, number: int) -> HttpResponse:
    if visit.posted is not None and "preview" not in visit.posted:
        with telling_refusals(visit.request):
            move = read_move(visit.posted, visit.campaign.time_zone)
            is_rewritable = isinstance(move, PickArmy | PlanCovertly) and "seen" in visit.posted
            if is_rewritable:
                _refuse_if_overtaken(visit, number)
            make_move(visit.campaign, visit.actor, move, form_key(visit.posted, move))
            if is_rewritable:
                visit.request.session[OWN_SAVE] = _saved_choices(replace(visit), number)
            if isinstance(move, PickArmy) and not move.final:
                messages.success(visit.request, _("Your draft is saved."))
            return visit.go_to("preparation", number, query=visit.query())
        # Shown again rather than redirected, so that a plan or an army is not lost.
        visit = replace(visit)
    return visit.live_page(TEMPLATE, lambda: _context(visit, number))


def _saved_choices(visit: Visit, number: int) -> str:
    """A digest of this seat's plan and draft army, as far as the viewer may see them."""
    battle = sheet(visit.situation, number).battle
    prepared, context = overview(visit, battle)
    own, choices = context["own"], prepared.choices
    return _digest(visit, battle, own, choices) if choices and visit.seat else ""


def _digest(visit: Visit, battle: Battle, own: PreparedSide, choices: NextStep) -> str:
    if not choices.army:
        return digest(own.plan)
    saved = phase_for(visit.situation, battle).camp(own.player).preparation
    return digest((saved.army, saved.leader))


def _refuse_if_overtaken(visit: Visit, number: int) -> None:
    """This browser's own last save is no surprise: two may have waited for the network."""
    known = ("", visit.posted["seen"], visit.request.session.get(OWN_SAVE))
    if _saved_choices(visit, number) not in known:
        raise ValidationError(
            _("Other choices were saved from another device. Save again to replace them.")
        )


def overview(visit: Visit, battle: Battle) -> tuple[BattlePreparation, Context]:
    """What this page and the battle sheet both show."""
    prepared = read_preparation(visit.situation, visit.viewer, visit.seat, battle)
    seat = visit.seat and visit.seat.number
    return prepared, {
        "prepared": prepared,
        "own": next((side for side in prepared.sides if side.player == seat), None),
        "waiting_for": [visit.player(number).name for number in prepared.waiting_for],
        "waits_only_for_you": prepared.waiting_for == [visit.viewer.number],
    }


def _context(visit: Visit, number: int) -> Context:
    battle = sheet(visit.situation, number).battle
    prepared, context = overview(visit, battle)
    context |= {
        "battle": battle,
        "typed": visit.posted,
        "choices": prepared.choices,
        "camps": [(side, visit.player(side.player), DOING[side.step]) for side in prepared.sides],
        "may_move_for": [
            side
            for side in prepared.sides
            if side != context["own"]
            and visit.viewer.may_prepare_for(visit.player(side.player), battle.sides)
        ],
    }
    if prepared.choices and visit.seat:
        own = context["own"]
        context |= _step_context(visit, battle, own, prepared.choices)
        context["seen"] = _digest(visit, battle, own, prepared.choices)
        if "preview" in visit.request.POST:
            context["seen"] = visit.posted.get("seen", "")
        context["steps"] = _steps(prepared, own)
        context["trusted"] = visit.viewer.may_see_secrets_of(visit.seat)
        context["last_roll"] = own.rolls[-1] if own.rolls and own.step != "ready" else None
    return context


def _steps(prepared: BattlePreparation, own: PreparedSide) -> list[tuple[str, str]]:
    """Each step's name, and whether it is "done", "now" or to come."""
    stages: list[tuple[str, tuple[str, ...]]] = [
        (_("Upkeep"), ("upkeep",)),
        (_("Recovery"), ("recovery", "commander")),
    ]
    if prepared.with_covert_actions:
        stages += [(_("Plan"), ("plan",)), (_("Reveal"), ("wait", "roll"))]
    stages.append((_("Army"), ("army",)))
    beyond = -1 if own.step == "list" else len(stages)
    now = next((n for n, stage in enumerate(stages) if own.step in stage[1]), beyond)
    return [
        (stage[0], "now" if n == now else "done" if n < now else "")
        for n, stage in enumerate(stages)
    ]


def _step_context(visit: Visit, battle: Battle, own: PreparedSide, choices: NextStep) -> Context:
    typed, phase = visit.posted, phase_for(visit.situation, battle)
    camp = phase.camp(own.player)
    last = camp.roster.debrief
    may_amend = last and casualties.may_enter(visit.situation.game, own.player, last.battle)
    context: Context = {
        "losses_of": last.battle if last and may_amend else None,
        "maintained": forms.numbers(typed, "maintained") if typed else [],
        "casualties": [(one, STATUS_NAMES[one.state]) for one in choices.casualties],
    }
    if choices.plan:
        typed = typed if typed and typed.get("type") == "plan_covertly" else None
        plan = own.plan or CovertPlan()
        values = typed or forms.plan_values(plan)
        recruit = forms.recruit_form(plan, typed)
        recruit.offer_traits_of(visit.situation.setup.options.setting)
        context |= {"plan_values": values, "recruit": recruit}
        context["covert"] = [
            (
                one,
                COVERT_EFFECTS[one.action],
                values.get(f"action-{one.action}", ""),
                values.get(f"counter-{one.action}", ""),
            )
            for one in choices.plan.actions
        ]
        context["plan_cost"] = plan_cost(camp, plan)
        # What cannot be added up is refused, with its reason, when the plan is submitted.
        with suppress(ValidationError, Illegal):
            context["plan_cost"] = plan_cost(camp, forms.read_spending(typed) if typed else plan)
    if choices.army:
        picked, leader = list(camp.preparation.army), camp.preparation.leader
        if typed and typed.get("type") == "pick_army":
            offered = {model.id for model in choices.army.available}
            picked = [n for n in forms.numbers(typed, "models") if n in offered]
            leader = next(iter(forms.numbers(typed, "leader")), None)
        totals = army_totals(phase, camp, picked, leader)
        context |= {"picked": picked, "leader": leader, "totals": totals}
    return context
