import re
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from rulekit.text import one_line

CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def plain(text: str) -> str:
    """Without the invisible characters that pasting from a word processor brings along."""
    return CONTROLS.sub(" ", text.replace("\r\n", "\n")).strip()


class TextField(forms.CharField):
    def __init__(self, *, rows: int = 0, **kwargs: Any) -> None:
        if rows:
            kwargs["widget"] = forms.Textarea({"rows": rows})
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> str:
        text = plain(super().to_python(value) or "")
        return one_line(text) if isinstance(self.widget, forms.TextInput) else text


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
