"""msgspec's complaints as sentences that name the field and the cause.

msgspec gives them only as English text, so they are recognised by their form.
"""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

import msgspec
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import inspect

from rulekit.text import NOT_BLANK, PLAIN

LOCATED = re.compile(r"(?P<cause>.*) - at (?P<key>`key` in )?`\$(?P<path>[^`]*)`", re.DOTALL)
STEP = re.compile(r"\.([^.\[]+)|\[[^\]]*\]")

KINDS = {
    "str": gettext_lazy("a string"),
    "int": gettext_lazy("a whole number"),
    "float": gettext_lazy("a number"),
    "bool": gettext_lazy("true or false"),
    "array": gettext_lazy("a list"),
    "object": gettext_lazy("an object"),
    "datetime": gettext_lazy("a date and time"),
    "duration": gettext_lazy("a duration"),
    "date": gettext_lazy("a date"),
}

# Each group of a pattern is a parameter of its sentence. The first pattern that fits is used.
SENTENCES = {
    r"Expected `\w+` >= (?P<n>.+)": gettext_lazy("%(field)s must be at least %(n)s."),
    r"Expected `\w+` <= (?P<n>.+)": gettext_lazy("%(field)s must be at most %(n)s."),
    r"Expected `str` of length <= (?P<n>\d+)": gettext_lazy(
        "%(field)s is too long: the most characters allowed is %(n)s."
    ),
    r"Expected `\w+` of length <= (?P<n>\d+)": gettext_lazy(
        "%(field)s is too long: the most items allowed is %(n)s."
    ),
    r"Expected `\w+` of length >= (?P<n>\d+)": gettext_lazy(
        "%(field)s is too short: its length must be at least %(n)s."
    ),
    r"Expected `array` of length (?P<n>\d+).*": gettext_lazy(
        "%(field)s must be a list of length %(n)s."
    ),
    re.escape(f"Expected `str` matching regex {NOT_BLANK!r}"): gettext_lazy(
        "%(field)s must not be blank, nor hold control characters."
    ),
    re.escape(f"Expected `str` matching regex {PLAIN!r}"): gettext_lazy(
        "%(field)s must not hold control characters."
    ),
    r"Expected `str` matching regex .*": gettext_lazy("%(field)s is not in the expected form."),
    r"Expected `datetime` with a .*|Invalid RFC3339 encoded datetime": gettext_lazy(
        "%(field)s must be a date and time with an offset, such as 2027-03-17T19:00:00Z."
    ),
    r"Invalid RFC3339 encoded date": gettext_lazy("%(field)s must be a date, such as 2027-03-17."),
    r".* ISO8601 durations?": gettext_lazy(
        "%(field)s must be a duration in days, hours, minutes or seconds, such as P2D or PT6H."
    ),
    r"[\w ]* out of range": gettext_lazy("%(field)s is out of range."),
}


def word_fault(fault: msgspec.ValidationError, kind: Any) -> str:
    located = LOCATED.fullmatch(str(fault))
    cause, path = (located["cause"], located["path"]) if located else (str(fault), "")
    if named := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return _("%(field)s is required.") % {"field": _field(f"{path}.{named[1]}")}
    if named := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        return _unknown_field(path, _short(named[1]), _types_at(kind, path))
    if cause.startswith(("Invalid enum value", "Invalid value")):
        types = _types_at(kind, path)
        template = _("%(field)s must be one of: %(choices)s.")
        if located and located["key"]:
            template = _("Each key of %(field)s must be one of: %(choices)s.")
            types = [node.key_type for node in types if isinstance(node, inspect.DictType)]
        return template % {"field": _field(path), "choices": ", ".join(_choices(types))}
    if kinds := re.fullmatch(r"Expected `([\w |]+)`(, got `\w+`)?", cause):
        expected = _(" or ").join(str(KINDS.get(name, name)) for name in kinds[1].split(" | "))
        return _("%(field)s must be %(kind)s.") % {"field": _field(path), "kind": expected}
    for pattern, sentence in SENTENCES.items():
        if found := re.fullmatch(pattern, cause):
            return str(sentence) % {"field": _field(path), **found.groupdict()}
    return _("%(field)s is not valid (%(cause)s).") % {
        "field": _field(path),
        "cause": _short(cause),
    }


def _field(path: str) -> str:
    if not path:
        return _("The body")
    return _("“%(name)s”") % {"name": _short(path.removeprefix("."))}


def _short(text: str) -> str:
    """The sender chooses these words, and their length."""
    return Truncator(text[:200]).chars(100)


def _unknown_field(path: str, name: str, types: list[inspect.Type]) -> str:
    field = _field(f"{path}.{name}")
    structs = [node for node in types if isinstance(node, inspect.StructType)]
    known = {known.encode_name for struct in structs for known in struct.fields}
    # In a union the name may be right for another member, and then there is nothing to suggest.
    if name not in known and (close := get_close_matches(name, sorted(known), n=1)):
        template = _("%(field)s is not a known field. Did you mean “%(other)s”?")
        return template % {"field": field, "other": close[0]}
    return _("%(field)s is not a known field.") % {"field": field}


def _types_at(kind: Any, path: str) -> list[inspect.Type]:
    """Every type that the value at this path may have."""
    types = list(_members([inspect.type_info(kind)]))
    for name in STEP.findall(path):
        types = list(_members(child for node in types for child in _children(node, name)))
    return types


def _members(types: Iterable[inspect.Type]) -> Iterator[inspect.Type]:
    for node in types:
        if isinstance(node, inspect.UnionType):
            yield from _members(node.types)
        elif isinstance(node, inspect.Metadata):
            yield from _members([node.type])
        else:
            yield node


def _children(node: inspect.Type, name: str) -> list[inspect.Type]:
    match node:
        case inspect.StructType() if name == node.tag_field:
            return [inspect.LiteralType((str(node.tag),))]
        case inspect.StructType():
            return [field.type for field in node.fields if field.encode_name == name]
        case inspect.CollectionType():
            return [node.item_type]
        case inspect.DictType():
            return [node.value_type]
    return []


def _choices(types: Iterable[inspect.Type]) -> list[str]:
    values: set[object] = set()
    for node in types:
        if isinstance(node, inspect.LiteralType):
            values.update(node.values)
        elif isinstance(node, inspect.EnumType):
            values.update(member.value for member in node.cls)
    return sorted(map(str, values))
