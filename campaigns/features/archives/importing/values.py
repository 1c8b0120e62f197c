"""Whether each value of a file that anyone may have written can be stored and shown."""

import re
from datetime import datetime

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from campaigns.rules.events import Prepared
from mapgraph.native import Map
from rulekit.decoding import tidy
from rulekit.refusal import Illegal
from rulekit.text import PLAIN
from rulekit.words import Words, say
from web.words import word

LARGEST_NUMBER = 1_000_000_000
LONGEST_TEXT = 10_000
DEEPEST = 24
# Wide enough for the farthest deadline that an organiser can set.
YEARS = range(2000, 4000)
_SMALL = range(LARGEST_NUMBER)
_PLAIN = re.compile(PLAIN)
_PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%")


def refused(why: Words) -> Illegal:
    return Illegal("bad_archive", why)


def damaged(cause: object) -> Illegal:
    cause = cause if isinstance(cause, Words) else tidy(str(cause))[:200]
    return refused(say("This archive is damaged: %(cause)s.", cause=cause))


def check_values(value: object, depth: int = 0) -> None:
    """The rules' own structs set no bounds, since only the rules ever filled them."""
    if depth > DEEPEST:
        raise damaged(say("it is nested too deeply"))
    parts: tuple[object, ...] = ()
    match value:
        case str() if len(value) > LONGEST_TEXT or not _PLAIN.match(value):
            raise damaged(say("a text is too long, or holds control characters"))
        case int() | float() if abs(value) > LARGEST_NUMBER:
            raise damaged(say("a number is too large"))
        case datetime() if value.tzinfo is None or value.year not in YEARS:
            raise damaged(say("a date has no time zone, or is out of range"))
        case Map():
            pass
        case Prepared():
            # The journal names the side as it words the news.
            news = replace(value.news, params={**value.news.params, "side": ""})
            parts = (value.player, value.battle, news)
        case Struct():
            parts = msgspec.structs.astuple(value)
        case dict():
            parts = (*value, *value.values())
        case list() | tuple():
            parts = tuple(value)
    for part in parts:
        # Most of a journal is small numbers, which are not worth a call.
        if not (part is None or (type(part) in (int, bool) and part in _SMALL)):
            check_values(part, depth + 1)
    if isinstance(value, Words):
        try:
            _check_sentence(value)
            word(value)
        except (KeyError, TypeError, ValueError, msgspec.ValidationError):
            raise damaged(say("a sentence cannot be put into words")) from None


def _check_sentence(words: Words) -> None:
    """A width, or one parameter repeated at every depth, could fill the memory."""
    for template in (words.template, words.plural):
        named = [found for found in _PLACEHOLDER.findall(template) if found != "%%"]
        if "%" in _PLACEHOLDER.sub("", template) or len(named) > len(set(named)):
            raise ValueError(template)
    for value in words.params.values():
        if isinstance(value, dict):
            _check_sentence(msgspec.convert(value, Words))
