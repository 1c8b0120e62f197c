import re
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import UNSET
from msgspec.structs import replace

from accounts.models import User
from campaigns.forms.factions import FactionsField, written
from campaigns.forms.setting import SettingField, setting_shown
from campaigns.models import Campaign, Visibility
from campaigns.rules.moves import Phase
from campaigns.rules.options import Options
from campaigns.rules.schedule import ScheduleSpec
from campaigns.rules.series import ADVISED_BATTLES
from campaigns.selectors.situation import options_of, schedule_of
from campaigns.services.specs import NewSeat, NewSeries, SettingsChanges
from campaigns.wording.options import ATTRITION, BAGGAGE, DICE
from rosters.rules.lists import list_allowance
from rulekit.setting import DEFAULT_SETTING
from rulekit.time_zones import time_zone_choices
from web.forms import TextField

Sizes = tuple[tuple[int, int], ...]

DAY = timedelta(days=1)
MOST_BATTLES, LARGEST = 20, 100_000
SIZE = re.compile(r"([0-9]{1,9})(?:/([0-9]{1,9}))?")
DETAILS = ("name", "visibility", "description", "time_zone")
RULES = ("setting", "battles", "attrition", "dice", "baggage", "factions")


class SizesField(TextField):
    def clean(self, value: Any) -> Sizes:
        sizes = []
        for typed in re.findall(r"[^\s,;]+", re.sub(r" */ *", "/", super().clean(value))):
            found = SIZE.fullmatch(typed)
            first, second = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if not (0 < first <= LARGEST and 0 < second <= LARGEST):
                raise forms.ValidationError(
                    gettext("“%(typed)s” is not a size from 1 to %(largest)s points.")
                    % {"typed": typed, "largest": LARGEST}
                )
            sizes.append((first, second))
        if not 0 < len(sizes) <= MOST_BATTLES:
            raise forms.ValidationError(
                gettext("A series has from 1 to %(most)s battles.") % {"most": MOST_BATTLES}
            )
        return tuple(sizes)


def _written(sizes: Sizes) -> str:
    return ", ".join(str(a) if a == b else f"{a}/{b}" for a, b in sizes)


class SeriesForm(forms.Form):
    name = TextField(label=_("Series name"), max_length=80)
    setting = SettingField()
    battles = SizesField(
        label=_("Each battle’s size, in points"),
        help_text=_(
            "Four of 300 is advised. For an uneven battle write 300/250, the first army first."
        ),
        initial="300, 300, 300, 300",
        max_length=400,
    )
    days = forms.IntegerField(
        label=_("Days for each battle"),
        help_text=_("Leave it blank for no deadline."),
        min_value=1,
        max_value=366,
        required=False,
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices, initial="UTC")
    dice = forms.ChoiceField(label=_("Dice"), choices=DICE, initial="server")
    baggage = forms.ChoiceField(
        label=_("Baggage scores"),
        help_text=_("Only for missions in which baggage can be stolen."),
        choices=BAGGAGE,
        initial="victory_points",
    )

    def outlook(self) -> dict[str, Any] | None:
        """What the sizes typed so far would give."""
        try:
            sizes = self.fields["battles"].clean(self["battles"].value())
        except forms.ValidationError:
            return None
        advised = len(sizes) in ADVISED_BATTLES
        return {"battles": len(sizes), "allowance": list_allowance(sizes), "advised": advised}

    def schedule(self) -> ScheduleSpec | None:
        # A series has no conquest phase, but a schedule names both.
        days = self.cleaned_data["days"]
        return ScheduleSpec(days * DAY, days * DAY) if days else None


class NewSeriesForm(SeriesForm):
    army = TextField(label=_("Your army’s name"), max_length=80)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-own-zone"] = True

    def shown_options(self) -> Options:
        """As far as the page's own words depend on them."""
        return Options(setting=setting_shown(self["setting"]))

    def spec(self, account: User) -> NewSeries:
        data = self.cleaned_data
        return NewSeries(
            **{name: data[name] for name in ("name", "battles", "dice", "baggage", "time_zone")},
            setting=data["setting"] or DEFAULT_SETTING,
            players=[NewSeat(name=data["army"], account=account.username)],
            schedule=self.schedule(),
        )


class SeriesSettingsForm(SeriesForm):
    visibility = forms.ChoiceField(label=_("Who can read it"), choices=Visibility.choices)
    description = TextField(label=_("Introduction"), rows=3, max_length=10_000, required=False)
    attrition = forms.ChoiceField(
        label=_("Attrition"), choices={kind: ATTRITION[kind] for kind in ("losses", "full")}
    )
    factions = FactionsField()

    def __init__(self, data: Any, campaign: Campaign) -> None:
        self.options, span = options_of(campaign), schedule_of(campaign).combat
        initial = {
            name: getattr(self.options, name)
            for name in ("setting", "attrition", "dice", "baggage")
        }
        initial |= {name: getattr(campaign, name) for name in DETAILS}
        initial |= {
            "battles": _written(self.options.series),
            "factions": written(self.options.factions),
            "days": span and max(round(span / DAY), 1),
        }
        super().__init__(data, initial=initial)
        self.fields["factions"].known = self.options.factions  # type: ignore[attr-defined]
        self.fields["factions"].word_for(self.options.setting)  # type: ignore[attr-defined]
        # A form opened before the start still has them, and a change must be refused, not dropped.
        if campaign.phase != Phase.LOBBY and "battles" not in self.data:
            for name in RULES:
                del self.fields[name]

    def changes(self) -> SettingsChanges:
        data = self.cleaned_data
        return SettingsChanges(
            **{name: data[name] for name in DETAILS},
            options=self._options() if "battles" in data else UNSET,
            # The API can set schedules that this form cannot show.
            schedule=self.schedule() if "days" in self.changed_data else UNSET,
        )

    def _options(self) -> Options:
        rules = {name: self.cleaned_data[name] for name in RULES}
        rules["setting"] = rules["setting"] or self.options.setting
        sizes = rules.pop("battles")
        return replace(self.options, series=sizes, turns_per_season=len(sizes), **rules)
