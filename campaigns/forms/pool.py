from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.rules.pool import AIR_ASSAULT, Pool
from missions.catalogue import tracker_for
from missions.forms.fields import FieldsForm
from missions.selectors.catalogue import find_missions, missions_for
from missions.wording import GAME_NAMES, mission_name, worded_rules
from rulekit.setting import DEFAULT_SETTING, Setting


class PoolForm(forms.Form):
    missions = forms.MultipleChoiceField(
        label=_("Missions"), error_messages={"required": _("Tick at least one mission.")}
    )
    chosen_by = forms.ChoiceField(
        label=_("Each battle’s mission is"),
        widget=forms.RadioSelect,
        choices=[("draw", _("Drawn by lot")), ("challenger", _("Chosen by the challenger"))],
    )
    distant_mission = forms.ChoiceField(
        label=_("An air assault is played with"),
        widget=forms.RadioSelect,
        choices=[("air_assault", _("Its own mission")), ("pool", _("A mission from the pool"))],
        required=False,
    )
    special_rules = forms.MultipleChoiceField(
        label=_("Special rules for every battle"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(
        self, data: Any, current: Pool, organiser: User, setting: Setting = DEFAULT_SETTING
    ) -> None:
        super().__init__(data, initial={name: getattr(current, name) for name in self.base_fields})
        # A co-organiser's own missions stay on offer for as long as they are in the pool.
        known = {
            mission.slug: mission
            for mission in missions_for(organiser)
            if setting == "science_fiction" or not mission.science_fiction
        } | find_missions(current.missions)
        trackers = {slug: tracker_for(mission) for slug, mission in known.items()}
        self.offered = [m for s, m in known.items() if s != AIR_ASSAULT and trackers[s].two_sided]
        self.chosen = self["missions"].value()
        self.options = {
            slug: FieldsForm(
                tracker.options,
                data if slug in self.chosen else None,
                prefix=slug,
                initial=current.options.get(slug),
                use_required_attribute=False,
            )
            for slug, tracker in trackers.items()
            if tracker.options
        }
        self.fields["missions"].choices = [(m.slug, mission_name(m)) for m in self.offered]  # type: ignore[attr-defined]
        rules = [(slug, rule.title) for slug, rule in worded_rules().items()]
        self.fields["special_rules"].choices = rules  # type: ignore[attr-defined]

    def games(self) -> list[dict[str, Any]]:
        games = []
        for game, name in GAME_NAMES.items():
            rows = [
                {
                    "slug": mission.slug,
                    "name": mission_name(mission),
                    "has_brief": mission.has_brief,
                    "chosen": mission.slug in self.chosen,
                    "options": self.options.get(mission.slug),
                }
                for mission in self.offered
                if mission.game == game
            ]
            if rows:
                games.append({"name": name, "rows": rows, "in_use": any(r["chosen"] for r in rows)})
        return games

    def _answered(self) -> dict[str, FieldsForm]:
        return {slug: form for slug, form in self.options.items() if form.is_bound}

    def is_valid(self) -> bool:
        return super().is_valid() and all(form.is_valid() for form in self._answered().values())

    def pool(self) -> Pool:
        data = self.cleaned_data
        options = {
            slug: {name: value for name, value in form.values().items() if value is not None}
            for slug, form in self._answered().items()
        }
        distant = data["distant_mission"] or self.initial["distant_mission"]
        rules = tuple(data["special_rules"])
        return Pool(tuple(data["missions"]), data["chosen_by"], rules, options, distant)
