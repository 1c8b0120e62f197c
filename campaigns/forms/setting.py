"""The question that says what kind of game a campaign or a series is for."""

from django import forms

from campaigns.wording.options import KIND_OF_GAME, OPTIONS
from rulekit.setting import DEFAULT_SETTING, SETTINGS, Setting


class SettingField(forms.TypedChoiceField):
    def __init__(self) -> None:
        _, help_text, choices = OPTIONS["setting"]
        super().__init__(
            label=KIND_OF_GAME,
            help_text=help_text,
            choices=list(choices.items()),
            widget=forms.RadioSelect,
            initial=DEFAULT_SETTING,
            empty_value=None,
            required=False,
        )


def setting_shown(field: forms.BoundField, otherwise: Setting = DEFAULT_SETTING) -> Setting:
    """For wording the rest of a form that has yet to be checked."""
    return next((setting for setting in SETTINGS if setting == field.value()), otherwise)
