from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Topic


class DeviceForm(forms.Form):
    """The page and the API both use it."""

    name = forms.CharField(label=_("Name of the device"), max_length=60)
    topics = forms.MultipleChoiceField(
        label=_("Tell me there when"),
        required=False,
        choices=Topic.choices,
        widget=forms.CheckboxSelectMultiple,
    )
