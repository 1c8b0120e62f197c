"""A roster's XML or JSON, as one tree of forces, selections and costs."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rosters.readers.builders import limits
from rosters.readers.builders.archive import is_workbook, is_zip, unpack
from rosters.readers.builders.limits import unreadable
from rulekit.decoding import decode, tidy
from rulekit.refusal import Illegal
from rulekit.words import say

Node = Element | dict[str, Any]


@dataclass(frozen=True)
class Cost:
    type_id: str
    name: str
    value: Decimal


@dataclass(frozen=True)
class Part:
    """The roster, a force or a selection. It has no room for the publishers' rule texts."""

    name: str
    kind: str
    number: int
    costs: list[Cost]
    cost_limits: list[Cost]
    forces: list["Part"]
    selections: list["Part"]


def is_builder_file(data: bytes) -> bool:
    """As opposed to a spreadsheet. A damaged one counts, so that its fault gets named."""
    if is_zip(data):
        return not is_workbook(data)
    # All of it, because bytes cut inside a character are no longer text.
    start = _without_heading(decode(data)[:4096])
    return bool(re.match(r'\s*(<\?xml|<!|<(\w+:)?roster\b|\{\s*")', start))


def read_roster(data: bytes) -> Part:
    if len(data) > limits.MAX_BYTES:
        raise limits.too_large()
    # People zip a .rosz again to send it.
    for _layer in range(2):
        data = unpack(data) if is_zip(data) else data
    text = _without_heading(decode(data))
    start = text.lstrip()[:1]
    if not start:
        raise unreadable(say("This file is empty."))
    if start not in "<{":
        raise _not_a_roster()
    return _part(_xml(text) if start == "<" else _json(text), 0)


def _without_heading(text: str) -> str:
    """JSON has no comments, but people head their files with them."""
    return re.sub(r"\A(?:\s*+//.*+)++", lambda notes: "\n" * notes[0].count("\n"), text)


def _not_a_roster() -> Illegal:
    return unreadable(
        say("This is not a BattleScribe or New Recruit list. Export it as .rosz, .ros or JSON.")
    )


def _xml(text: str) -> Node:
    limits.check_elements(text.count("<") - text.count("</"))
    try:
        # A DTD's default attributes would be copied to every element.
        root: Element = fromstring(text.lstrip(), forbid_dtd=True)
    except ParseError as error:
        raise unreadable(say("This XML is broken: %(cause)s.", cause=str(error))) from None
    except (DefusedXmlException, ValueError):
        raise _not_a_roster() from None
    if _tag(root) in ("catalogue", "gameSystem"):
        raise unreadable(say("This is a game’s data file. Export your own list instead."))
    if _tag(root) != "roster":
        raise _not_a_roster()
    return root


def _json(text: str) -> Node:
    limits.check_elements(text.count("{") + text.count("["))
    try:
        document = json.loads(
            text, parse_float=str, parse_int=str, parse_constant=str, object_hook=_in_lower_case
        )
    except ValueError as error:
        raise unreadable(say("This JSON is broken: %(cause)s.", cause=str(error))) from None
    except RecursionError:
        raise limits.too_deep() from None
    roster = document.get("roster", document)
    if not isinstance(roster, dict) or "forces" not in roster:
        raise _not_a_roster()
    return {**roster, "name": roster.get("name") or document.get("name")}


def _in_lower_case(entry: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in entry.items()}


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(node: Node, key: str) -> str:
    value = node.get(key) or node.get(key.lower())
    return tidy(value[:1000])[: limits.MAX_NAME].strip() if isinstance(value, str) else ""


def _children(node: Node, group: str) -> list[Node]:
    if isinstance(node, Element):
        return [child for each in node if _tag(each) == group for child in each]
    found = node.get(group.lower()) or []
    # JSON converted from XML keeps the wrapper, and drops the brackets round a single item.
    if isinstance(found, dict):
        found = found.get(group.lower().removesuffix("s"), found)
    found = found if isinstance(found, list) else [found]
    if not all(isinstance(child, dict) for child in found):
        raise unreadable(say("In this file, “%(field)s” is not a list of entries.", field=group))
    return found


def _part(node: Node, depth: int) -> Part:
    if depth > limits.MAX_DEPTH:
        raise limits.too_deep()
    name = _text(node, "name")
    return Part(
        name=name,
        kind=_text(node, "type").casefold(),
        number=int(count[0]) if (count := re.match(r"[1-9]\d{0,8}", _text(node, "number"))) else 1,
        costs=[_cost(cost, name) for cost in _children(node, "costs")],
        cost_limits=[_cost(cost, name) for cost in _children(node, "costLimits")],
        forces=[_part(force, depth + 1) for force in _children(node, "forces")],
        selections=[_part(selection, depth + 1) for selection in _selections(node)],
    )


def _selections(node: Node) -> list[Node]:
    """Older BattleScribe files keep a force's selections inside its categories."""
    holders = [node]
    if isinstance(node, Element):
        holders += _children(node, "categories")
    return [selection for holder in holders for selection in _children(holder, "selections")]


def _cost(node: Node, owner: str) -> Cost:
    written = _text(node, "value")
    try:
        value = Decimal(written)
        if value.copy_abs() <= limits.MAX_COST:
            type_id = _text(node, "typeId") or _text(node, "costTypeId")
            return Cost(type_id, _text(node, "name"), round(value, 4))
    except InvalidOperation:
        pass
    raise unreadable(
        say("“%(name)s” has a cost that cannot be read: “%(value)s”.", name=owner, value=written)
    )
