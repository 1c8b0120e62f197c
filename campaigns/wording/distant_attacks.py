"""What each setting calls an attack on a rival with whom you share no border.

Only the sentences that name it are here. Those that merely mention it have two forms, where they
are used: science fiction's, and one that says "distant attack".
"""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from rulekit.setting import Setting


class DistantAttack(NamedTuple):
    name: StrOrPromise
    # The house rule's choice that allows it.
    allowed: StrOrPromise
    title: StrOrPromise
    order: StrOrPromise
    launched: StrOrPromise


DISTANT_ATTACKS: dict[Setting, DistantAttack] = {
    "science_fiction": DistantAttack(
        _("Air assault"),
        _("By air assault"),
        _("Air assault on %(name)s"),
        _("Air assault on %(opponent)s at %(target)s"),
        _("%(player)s launched an air assault on %(opponent)s at %(target)s."),
    ),
    "fantasy": DistantAttack(
        _("Raid"),
        _("By a raid"),
        _("Raid on %(name)s"),
        _("Raid on %(opponent)s at %(target)s"),
        _("%(player)s launched a raid on %(opponent)s at %(target)s."),
    ),
    "historical": DistantAttack(
        _("Landing"),
        _("By a landing"),
        _("Landing at %(name)s"),
        _("Landing against %(opponent)s at %(target)s"),
        _("%(player)s made a landing against %(opponent)s at %(target)s."),
    ),
}
