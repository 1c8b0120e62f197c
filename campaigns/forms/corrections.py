"""An organiser's corrections. Each form gives a move, which the rules then judge."""

from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.forms.move import result_values
from campaigns.forms.options import OptionsForm
from campaigns.forms.preparation import read_score
from campaigns.rules import moves, scores
from campaigns.rules.corrections import FIXED_OPTIONS
from campaigns.rules.options import Options
from campaigns.rules.state import Battle
from campaigns.selectors.situation import Situation
from campaigns.services.previews import Correcting
from web.forms import TextField

SERIES_OPTIONS = ("dice", "baggage")


class CorrectionForm(forms.Form):
    title: ClassVar[StrOrPromise]
    needs_map: ClassVar[bool] = False

    reason = TextField(
        label=_("Reason"), help_text=_("Everyone reads it in the journal."), max_length=1000
    )

    def __init__(self, data: Any, situation: Situation, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.situation, self.names = situation, situation.names
        self.add_fields()
        self.fields["reason"] = self.fields.pop("reason")

    def add_fields(self) -> None:
        raise NotImplementedError

    def move(self) -> Correcting:
        raise NotImplementedError

    def add_sector(self, name: str, label: StrOrPromise) -> None:
        sectors = [(s, self.names.sector(s)) for s in self.situation.setup.board.sectors]
        self.fields[name] = forms.ChoiceField(
            label=label,
            choices=[("", gettext("Tap the map, or choose")), *sectors],
            widget=forms.Select({"data-pointed": True}),
        )

    def add_player(self, label: StrOrPromise, blank: str, required: bool) -> None:
        self.fields["to"] = forms.TypedChoiceField(
            label=label,
            choices=[("", blank), *self.names.players.items()],
            coerce=int,
            empty_value=None,
            required=required,
        )


class ResultForm(CorrectionForm):
    title = _("Amend a result")
    battle: Battle

    def __init__(self, data: Any, situation: Situation, battle: Battle) -> None:
        self.battle = battle
        side, values = battle.winning_side, result_values(battle)
        initial = {
            "result": battle.result if side is None else values[side],
            "forfeit": battle.manner == "forfeit",
            "major": battle.major,
            **{f"points_{n}": points for n, points in enumerate(battle.victory_points or ())},
        }
        super().__init__(data, situation, initial)

    def add_fields(self) -> None:
        battle, options = self.battle, self.situation.setup.options
        sides = [self.names.party(party) for party in battle.parties]
        victories = (gettext("Victory for %(player)s") % {"player": side} for side in sides)
        self.fields["result"] = forms.ChoiceField(
            label=_("The right result"),
            choices=[
                ("", gettext("Choose")),
                *zip(result_values(battle), victories, strict=True),
                ("draw", gettext("Draw")),
                ("void", gettext("Void: it counts for nothing")),
            ],
        )
        if not battle.lineup:
            self.fields["forfeit"] = forms.BooleanField(
                label=_("By forfeit: the game was not played"), required=False
            )
        is_club_play = options.recorded_games or options.has_claims
        if is_club_play or battle.major:
            self.fields["major"] = forms.BooleanField(label=_("It was a major win"), required=False)
        if (is_club_play or battle.victory_points) and not battle.preparations:
            for n, side in enumerate(sides):
                self.fields[f"points_{n}"] = forms.IntegerField(
                    label=gettext("Victory points for %(player)s") % {"player": side},
                    min_value=0,
                    max_value=10_000,
                    required=False,
                )
        self.fields["if_changed_hands"] = forms.TypedChoiceField(
            choices=[("keep", "keep"), ("transfer", "transfer")],
            empty_value=None,
            required=False,
            widget=forms.HiddenInput,
        )

    def clean(self) -> dict[str, Any]:
        if "victory_points-0" in self.data:
            score = read_score(self.data)
            # Boxes left empty are no score, unless they wipe one out.
            if score != moves.Score() or scores.latest(self.battle):
                self.cleaned_data["score"] = score
        return self.cleaned_data

    def move(self) -> moves.Rule:
        data, values = dict(self.cleaned_data), result_values(self.battle)
        points = [data.pop(f"points_{n}", None) for n in range(len(values))]
        if any(given is not None for given in points):
            data["victory_points"] = tuple(given or 0 for given in points)
        if self.battle.lineup and data["result"] in values:
            data["winner"] = values.index(data.pop("result"))
        return moves.Rule(battle=self.battle.id, **data)


class ReassignForm(CorrectionForm):
    title = _("Reassign a sector")
    needs_map = True

    def add_fields(self) -> None:
        self.add_sector("sector", _("Sector"))
        self.add_player(_("Give it to"), gettext("Nobody: it becomes free"), required=False)

    def move(self) -> moves.Reassign:
        return moves.Reassign(**self.cleaned_data)


class SiteForm(CorrectionForm):
    title = _("Add or remove a site")
    needs_map = True

    def add_fields(self) -> None:
        self.add_sector("sector", _("Sector"))
        self.fields["site"] = forms.TypedChoiceField(
            label=_("Site"),
            choices=[("", gettext("No site")), *self.names.site_names().items()],
            empty_value=None,
            required=False,
        )

    def move(self) -> moves.SetSite:
        return moves.SetSite(**self.cleaned_data)


class BorderForm(CorrectionForm):
    title = _("Add or remove a border")
    needs_map = True

    def add_fields(self) -> None:
        self.add_sector("sector", _("Sector"))
        self.add_sector("other", _("The other sector"))
        self.fields["change"] = forms.ChoiceField(
            label=_("The border between them"),
            choices=[("add", gettext("Add it")), ("remove", gettext("Remove it"))],
        )

    def move(self) -> moves.SetBorder:
        data = self.cleaned_data
        between = data["sector"], data["other"]
        return moves.SetBorder(between, data["change"] == "add", data["reason"])


class AwardForm(CorrectionForm):
    title = _("Award points")

    def add_fields(self) -> None:
        self.add_player(_("Army"), gettext("Choose"), required=True)
        self.fields["points"] = forms.IntegerField(
            label=_("Points"),
            help_text=_("A negative number takes points away."),
            min_value=-1000,
            max_value=1000,
        )

    def move(self) -> moves.Award:
        return moves.Award(**self.cleaned_data)


class HouseRulesForm(CorrectionForm):
    title = _("Change a house rule")

    def add_fields(self) -> None:
        current = self.situation.setup.options
        self.rules = OptionsForm(self.data if self.is_bound else None, Options(), current)
        for name in self.rules.rule_names:
            if name in FIXED_OPTIONS or (current.series and name not in SERIES_OPTIONS):
                del self.rules.fields[name]

    def is_valid(self) -> bool:
        return super().is_valid() and self.rules.is_valid()

    def move(self) -> moves.SetOptions:
        return moves.SetOptions(self.rules.options(), self.cleaned_data["reason"])


class RewindForm(CorrectionForm):
    title = _("Rewind")

    def add_fields(self) -> None:
        self.fields["to"] = forms.IntegerField(
            label=_("Journal entry"),
            help_text=_("The campaign goes back to how it stood just after this entry."),
            min_value=1,
            max_value=2**31 - 1,
        )

    def move(self) -> moves.Rewind:
        return moves.Rewind(**self.cleaned_data)


FORMS: dict[str, type[CorrectionForm]] = {
    "reassign": ReassignForm,
    "border": BorderForm,
    "site": SiteForm,
    "award": AwardForm,
    "options": HouseRulesForm,
    "rewind": RewindForm,
}
