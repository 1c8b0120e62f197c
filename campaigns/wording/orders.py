from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.rules.moves import Action, Aid, Alert, Annex, Challenge, Deploy, Pass
from campaigns.wording.names import Names

# What the campaign waits for: said to the one who owes it, and as a label beside their name.
DUTIES = {
    "pick": (gettext_lazy("Your pick: deploy your army"), gettext_lazy("Deployment to pick")),
    "go": (gettext_lazy("Your go"), gettext_lazy("Action to choose")),
    "orders": (gettext_lazy("Give your orders"), gettext_lazy("Orders to give")),
    "prepare": (gettext_lazy("Prepare your battle"), gettext_lazy("Battle to prepare")),
    "report": (
        gettext_lazy("A battle to fight and report"),
        gettext_lazy("Battle to fight and report"),
    ),
    "confirm": (gettext_lazy("A report to confirm"), gettext_lazy("Report to confirm")),
}
CHORES = {
    "start": gettext_lazy("Invite players, then start"),
    "resume": gettext_lazy("Paused until you resume it"),
    "find_players": gettext_lazy("Find a player, or finish it"),
    "advance_season": gettext_lazy("The next season waits for you"),
    "rule": gettext_lazy("A result to rule on"),
}
LASTING_CHOICES = {
    "pass": gettext_lazy("Pass"),
    "alert": gettext_lazy("Go on alert"),
    "annex": gettext_lazy("Annex a sector picked for me"),
}


def word_order(order: Action, names: Names) -> str:
    match order:
        case Challenge() if order.source is None:
            return str(names.distant_attack.order) % {
                "opponent": names.player(order.opponent),
                "target": names.sector(order.target),
            }
        case Challenge():
            return _("Challenge %(opponent)s for %(target)s, from %(source)s") % {
                "opponent": names.player(order.opponent),
                "target": names.sector(order.target),
                "source": names.sector(order.source or ""),
            }
        case Annex():
            return _("Annex %(sector)s") % {"sector": names.sector(order.sector)}
        case Deploy():
            return _("Deploy in %(sectors)s") % {"sectors": names.sectors(order.sectors)}
        case Aid():
            return _("Aid %(ally)s") % {"ally": names.player(order.ally)}
        case Alert():
            return _("Go on alert")
        case Pass():
            return _("Pass")
        case _:
            assert_never(order)
