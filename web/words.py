from collections.abc import Mapping
from typing import Any

import msgspec
from django.utils.translation import gettext, ngettext

from rulekit.former_words import up_to_date
from rulekit.text import DIRECTION_MARKS, isolated
from rulekit.words import Words


def word(
    words: Words, sides: Mapping[Any, str] | None = None, instead: Mapping[str, str] | None = None
) -> str:
    """In the reader's language. `sides` names what the `side` and `rival` parameters hold.

    `instead` gives other templates for some that have no plural.
    """
    words = up_to_date(words)
    params: dict[str, object] = {}
    for name, value in words.params.items():
        if isinstance(value, Words | dict):
            value = word(msgspec.convert(value, Words), sides, instead)
        elif sides and name in ("side", "rival"):
            value = isolated(sides[value]) if value in sides else value
        elif isinstance(value, str):
            value = DIRECTION_MARKS.sub("", value)
        params[name] = value
    if words.plural:
        return ngettext(words.template, words.plural, words.params["count"]) % params
    template = instead.get(words.template, words.template) if instead else words.template
    template = gettext(template) if template else ""
    return template % params if params else template
