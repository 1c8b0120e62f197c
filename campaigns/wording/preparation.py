"""The strategic phase in words: its steps, rolls, plans and what it leaves to the battle."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.wording.names import Names
from rosters.rules.camp import Camp
from rosters.rules.covert import RULES, CovertPlan
from rosters.rules.phase import in_order
from rosters.rules.preparation import Roll
from rosters.rules.roster import Roster

DOING = {
    "list": gettext_lazy("Writing the campaign list"),
    "upkeep": gettext_lazy("Choosing upkeep"),
    "recovery": gettext_lazy("Rolling for casualties"),
    "commander": gettext_lazy("Naming a Commander"),
    "plan": gettext_lazy("Making a covert plan"),
    "wait": gettext_lazy("Waiting"),
    "roll": gettext_lazy("Rolling for covert actions"),
    "army": gettext_lazy("Picking an army"),
    "ready": gettext_lazy("Ready"),
    "over": "",
}
COVERT_EFFECTS = {
    "reserve": gettext_lazy("Swap one model of your list for a new one that costs no more."),
    "recon": gettext_lazy("See your opponent’s army list, once both are final."),
    "jamming": gettext_lazy("Bar one enemy model from this battle."),
    "nanodrones": gettext_lazy("Gain a level of Strategos for this battle’s deployment."),
}


def word_roll(roll: Roll, model: str, names: Names) -> tuple[str, str]:
    """What was rolled for, and what came of it."""
    if roll.kind == "recovery":
        return model, _("Recovers") if roll.succeeded else _("Lost for good")
    if roll.kind == "regeneration":
        return model, _("Regenerates") if roll.succeeded else _("Fails to regenerate")
    return names.word(RULES[roll.kind].name), _("Succeeds") if roll.succeeded else _("Fails")


def word_plan(plan: CovertPlan, own: Roster, rival: Roster, names: Names) -> list[str]:
    lines = []
    for action in in_order(plan.actions):
        line = names.word(RULES[action].name)
        if action == "reserve" and plan.recruit and plan.swap_out:
            swapped = {"new": plan.recruit.name, "old": own.model(plan.swap_out).name}
            line = _("%(action)s: %(new)s for %(old)s") % {"action": line, **swapped}
        elif action == "jamming" and plan.jam:
            line = _("%(action)s: %(name)s") % {"action": line, "name": rival.model(plan.jam).name}
        if spent := plan.actions[action]:
            line = _("%(action)s, with %(count)s AP on the roll") % {"action": line, "count": spent}
        lines.append(line)
    lines += [
        _("%(counter)s: %(count)s AP")
        % {"counter": names.word(RULES[action].counter), "count": spent}
        for action in in_order(plan.counters)
        if (spent := plan.counters[action])
    ]
    return lines


def word_carried_over(camp: Camp, names: Names) -> list[str]:
    own, roster = camp.preparation, camp.roster
    lines = [
        _("%(name)s had no upkeep, and is at −3 in this battle.") % {"name": roster.model(n).name}
        for n in camp.unmaintained
        # The list goes on changing, so an old sheet keeps to the models that fought.
        if not (own.fought and own.final) or n in own.army
    ]
    if own.barred:
        name = roster.model(own.barred).name
        if names.options.is_science_fiction:
            lines.append(_("%(name)s is jammed, and cannot be fielded.") % {"name": name})
        else:
            lines.append(_("Sabotage keeps %(name)s out of this battle.") % {"name": name})
    if own.achieved("nanodrones"):
        lines.append(_("Strategos %(level)s at deployment.") % {"level": own.strategos})
    if own.achieved("recon"):
        lines.append(_("Reconnaissance: sees the enemy’s army list once both are final."))
    if own.fought:
        leaderless = own.final and own.leader and not roster.model(own.leader).has("lieutenant")
    else:
        leaderless = roster.frozen and not set(roster.lieutenants()) - {own.barred}
    if leaderless:
        lines.append(_("No Lieutenant: this army loses the deployment and initiative roll."))
    return lines
