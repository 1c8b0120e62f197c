import secrets
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from atlas.wording import GENERATOR_NAMES
from mapgraph.editing import MAX_VALUE
from mapgraph.readers import ChoiceNeeded, Choices, Reading
from mapgraph.site_kinds import LONGEST_RULE
from mapgraph.sites import Kinds
from web.forms import TextField

SEEDS = 1_000_000
MOST_PLAYERS = 500
# Only a picture's picker has a filter: iOS greys out any extension that it does not know.
PICTURES = "image/png,image/jpeg,image/webp"


def new_seed() -> int:
    return secrets.randbelow(SEEDS)


class PreviewedForm(forms.Form):
    def shown(self, name: str) -> Any:
        """A field's value for a preview: what was entered if it is good, else its default."""
        field = self.fields[name]
        try:
            return field.clean(self[name].value())
        except forms.ValidationError:
            return self[name].initial


class SeededForm(PreviewedForm):
    seed = forms.IntegerField(
        widget=forms.HiddenInput, min_value=0, max_value=SEEDS, initial=new_seed
    )


class PlayersForm(PreviewedForm):
    players = forms.IntegerField(
        label=_("Number of players"), min_value=2, max_value=MOST_PLAYERS, initial=8
    )


class NameForm(forms.Form):
    name = TextField(label=_("Map name"), max_length=80)


class GeneratorForm(SeededForm, PlayersForm):
    kind = forms.ChoiceField(
        label=_("Style"),
        choices=list(GENERATOR_NAMES.items()),
        initial="continent",
        widget=forms.RadioSelect,
    )
    name = TextField(label=_("Map name"), max_length=80, required=False)


class ImportForm(NameForm):
    layer = forms.CharField(label=_("Layer"), required=False, strip=False)
    name_property = forms.CharField(label=_("Take names from"), required=False, strip=False)
    group_by = forms.CharField(
        label=_("Group shapes by"),
        help_text=_("Shapes with the same value become one sector."),
        required=False,
        strip=False,
    )
    tolerance = forms.FloatField(
        label=_("Tolerance"),
        help_text=_(
            "Shapes this close share a border. Raise it if borders are missing; "
            "leave it empty to have it chosen."
        ),
        min_value=0,
        required=False,
    )

    def offer(self, reading: Reading) -> None:
        """Lists what the file has to choose from, and drops the choices that it does not have."""
        used = reading.choices
        layers = _counted(reading.layers)
        properties = [(name, name) for name in reading.properties]
        self._list("layer", layers if len(layers) > 1 else [], _automatic(used.layer))
        if reading.kind == "azgaar":
            # Its cells are always grouped, and a group brings its own name.
            self._list("name_property", [], "")
            self._list("group_by", properties, _automatic(reading.properties[0]))
        else:
            self._list("name_property", properties, _automatic(used.name_property))
            self._list("group_by", properties, gettext("Nothing: each shape is a sector"))
        if used.tolerance is None:
            self.fields["tolerance"].widget = forms.HiddenInput()
        else:
            self.fields["tolerance"].widget.attrs["placeholder"] = f"{used.tolerance:.3g}"

    def _list(self, name: str, options: list[tuple[str, str]], blank: str) -> None:
        if not options:
            self.fields[name].widget = forms.HiddenInput()
            return
        chosen = self[name].value()
        blank = _automatic(None) if chosen and name != "group_by" else blank
        self.fields[name].widget = forms.Select(choices=[("", blank), *options])

    def choices(self) -> Choices:
        given = self.cleaned_data
        return Choices(
            group_by=given.get("group_by") or None,
            name_property=given.get("name_property") or None,
            layer=given.get("layer") or None,
            tolerance=given.get("tolerance"),
        )


class NarrowingForm(forms.Form):
    """The one choice without which a file has too many shapes to be shown."""

    def __init__(self, data: Any, need: ChoiceNeeded) -> None:
        super().__init__(data)
        name = "layer" if need.layers else "group_by"
        options = _counted(need.layers) or [(each, each) for each in need.properties]
        usual = ImportForm.base_fields[name]
        self.fields[name] = forms.ChoiceField(
            label=usual.label, help_text=usual.help_text, choices=[("", _("Choose")), *options]
        )

    def choices(self) -> Choices:
        return Choices(**self.cleaned_data)


def _counted(layers: Sequence[tuple[str, int]]) -> list[tuple[str, str]]:
    return [
        (
            name,
            ngettext("%(name)s (%(count)s shape)", "%(name)s (%(count)s shapes)", count)
            % {"name": name, "count": count},
        )
        for name, count in layers
    ]


def _automatic(guess: str | None) -> str:
    return gettext("Automatic: %(guess)s") % {"guess": guess} if guess else gettext("Automatic")


class SectorForm(forms.Form):
    name = TextField(label=_("Name"), max_length=80, required=False)
    site = forms.ChoiceField(label=_("Site"), required=False)
    value = forms.IntegerField(label=_("Value"), min_value=0, max_value=MAX_VALUE)
    note = TextField(
        label=_("Special rule"),
        rows=2,
        max_length=LONGEST_RULE,
        required=False,
    )
    name_painted = forms.BooleanField(label=_("The picture already shows its name"), required=False)

    def __init__(self, kinds: Kinds, data: Any = None, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        self.fields["note"].widget.attrs["placeholder"] = _("For its holder’s battle sheets")
        named = [(site, kind.name) for site, kind in kinds.items()]
        self.fields["site"].choices = [("", _("No site")), *named]  # type: ignore[attr-defined]

    def changes(self) -> dict[str, Any]:
        """A page from before there were notes sends none, and so changes none."""
        said = {**self.cleaned_data, "site": self.cleaned_data["site"] or None}
        if "on_picture" not in self.data:
            del said["name_painted"]
        return {name: value for name, value in said.items() if name != "note" or name in self.data}
