"""A form saved from an older page is merged with what has been saved since.

    merge = Merge(posted, NameForm(initial=stored))
    form = NameForm(merge.data, initial=stored)
    if form.is_valid() and not merge.clashes: ...

The template puts `{{ merge }}` at the top of the form. The view holds what it merges with, as
`web.seen.holding` does.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.choices import flatten_choices
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from web.forms import plain
from web.seen import digest

Values = dict[str, list[str]]


class Merge:
    """`stored` are unbound forms, showing what is saved now.

    A field that the sender left alone takes its stored value in `data`. One changed on both sides
    keeps what was sent, and is in `clashes`; the page then shows both, and can be saved again.
    Each of `lists` is a label, and rows prefixed `name0`, `name1`… A list counts as one field,
    since removing a row renumbers the rest.
    """

    def __init__(
        self,
        posted: QueryDict | None,
        *stored: forms.BaseForm | None,
        lists: Mapping[str, Sequence[forms.BaseForm]] | None = None,
    ) -> None:
        self.data: Any = None if posted is None else posted.copy()
        self.clashes: list[tuple[str, str]] = []
        self._before = dict(re.findall(r"(\S+):(\w+)", posted.get("seen", "") if posted else ""))
        self._now: dict[str, str] = {}
        if posted and "preview" in posted:
            # The fields stay as they are on the page, and so must what it says that it saw.
            self._now = self._before
            return
        for field in (field for form in stored if form for field in form):
            name = field.html_name
            omitted = posted and field.field.widget.value_omitted_from_data(posted, {}, name)
            self._merge(name, field.label, [field], [field], None if omitted else [*_boxes(field)])
        for label, rows in (lists or {}).items():
            stem = str(rows[0].prefix).removesuffix("0")
            sent = [name for name in posted or () if re.match(rf"{stem}\d+-", name)]
            written = [field for row in rows if row.initial for field in row if field.value()]
            self._merge(stem, label, [field for row in rows for field in row], written, sent)

    def _merge(
        self,
        key: str,
        label: object,
        fields: list[forms.BoundField],
        told: list[forms.BoundField],
        names: list[str] | None,
    ) -> None:
        stored = {name: values for field in fields for name, values in _boxes(field).items()}
        now = self._now[key] = _digest(stored)
        if names is None or (before := self._before.get(key, now)) == now:
            return
        sent = _digest({name: self.data.getlist(name) for name in names})
        if sent == before:
            for name in names:
                self.data.pop(name, None)
            for name, values in stored.items():
                self.data.setlist(name, values)
        elif sent != now:
            words = (word for field in told for word in _in_words(field))
            self.clashes.append((str(label), ", ".join(words)))

    def __str__(self) -> SafeString:
        seen = " ".join(f"{key}:{value}" for key, value in self._now.items())
        return render_to_string("forms/merge.html", {"seen": seen, "clashes": self.clashes})


def _digest(values: Values) -> str:
    tidy = {name: sorted(filter(None, map(plain, texts))) for name, texts in values.items()}
    return digest(sorted(pair for pair in tidy.items() if pair[1]))[:8]


def _boxes(field: forms.BoundField) -> Values:
    """By the names that a browser sends, of which a field of several boxes has several."""
    if not isinstance(field.field, forms.MultiValueField):
        return {field.html_name: _as_posted(field)}
    widget: Any = field.field.widget
    boxes = zip(widget.widgets_names, widget.decompress(field.value()), strict=True)
    return {field.html_name + end: ["" if value is None else str(value)] for end, value in boxes}


def _as_posted(field: forms.BoundField) -> list[str]:
    """What a browser sends for a field that nobody touches."""
    widget, value = field.field.widget, field.value()
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown: Any = widget.format_value(value)
    if not isinstance(shown, list):
        return ["" if shown is None else str(shown)]
    if isinstance(widget, forms.Select) and not widget.allow_multiple_selected:
        offered = [str(key) for key, _ in flatten_choices(widget.choices)]
        return [one for one in shown if one in offered] or offered[:1]
    return shown


def _in_words(field: forms.BoundField) -> Iterator[str]:
    values = [value for box in _boxes(field).values() for value in box]
    if isinstance(field.field.widget, forms.CheckboxInput):
        values = [gettext("Yes") if values else gettext("No")]
    choices: Any = flatten_choices(getattr(field.field, "choices", ()))
    names = {str(key): str(name) for key, name in choices}
    return filter(None, (names.get(value, value) for value in values))
