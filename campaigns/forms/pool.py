from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.rules.pool import AIR_ASSAULT, Pool
from missions.catalogue import tracker_for
from missions.forms.fields import FieldsForm
from missions.selectors.catalogue import find_missions, missions_for
from missions.wording import GAME_NAMES, mission_name, worded_rules


class PoolForm(forms.Form):
    missions = forms.MultipleChoiceField(
        label=_("Missions"), error_messages={"required": _("Tick at least one mission.")}
    )
    chosen_by = forms.ChoiceField(
        label=_("Each battle’s mission is"),
        widget=forms.RadioSelect,
        choices=[("draw", _("Drawn by lot")), ("challenger", _("Chosen by the challenger"))],
    )
    special_rules = forms.MultipleChoiceField(
        label=_("Special rules for every battle"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Any, current: Pool, organiser: User) -> None:
        super().__init__(data, initial={name: getattr(current, name) for name in self.base_fields})
        # A co-organiser's own missions stay on offer for as long as they are in the pool.
        known = {m.slug: m for m in missions_for(organiser)} | find_missions(current.missions)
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
        return Pool(
            tuple(data["missions"]), data["chosen_by"], tuple(data["special_rules"]), options
        )
