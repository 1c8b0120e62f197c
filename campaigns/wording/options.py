"""House rules by the labels that their form gives them."""

from django.utils.translation import gettext as _

from campaigns.forms.options import OptionsForm
from campaigns.rules.options import Options


def option_name(name: str) -> str:
    if field := OptionsForm.base_fields.get(name):
        return str(field.label)
    return {"site_wording": _("The wording of sites"), "series": _("Battle sizes")}.get(name, name)


def word_option_change(name: str, before: Options, after: Options) -> str:
    was, now = getattr(before, name), getattr(after, name)
    if isinstance(now, dict | tuple):
        return _("%(option)s: changed.") % {"option": option_name(name)}
    labels = {"None": _("none"), **dict(getattr(OptionsForm.base_fields.get(name), "choices", ()))}
    return _("%(option)s: %(before)s → %(after)s") % {
        "option": option_name(name),
        "before": labels.get(str(was), was),
        "after": labels.get(str(now), now),
    }
