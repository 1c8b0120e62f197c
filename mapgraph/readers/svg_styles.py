"""The few styles that decide what a shape encloses and where a text lies."""

import re
from xml.etree.ElementTree import Element

USED = ("display", "visibility", "fill", "fill-rule", "font-size", "text-anchor")


class Styles:
    """Reads the rules for one tag, class or id, which is all that drawing programs write."""

    def __init__(self, sheet: str) -> None:
        self.rules: dict[str, dict[str, tuple[int, str]]] = {}
        sheet = re.sub(r"/\*.*?(?:\*/|\Z)", "", sheet, flags=re.DOTALL)
        depth, selectors = 0, ""
        for at, (text, brace) in enumerate(re.findall(r"([^{}]*)([{}]|\Z)", sheet)):
            if brace == "{":
                depth += 1
                # Rules nested in @media and the like are for other conditions.
                selectors = text.rpartition(";")[2] if depth == 1 else ""
            elif brace == "}":
                ranked = {key: (at, value) for key, value in _declared(text).items()}
                for selector in filter(None, map(str.strip, selectors.split(","))):
                    self.rules.setdefault(selector, {}).update(ranked)
                depth, selectors = max(depth - 1, 0), ""

    def of(self, element: Element, tag: str) -> dict[str, str]:
        style = {key: element.attrib[key] for key in USED if key in element.attrib}
        classes = [f".{name}" for name in element.get("class", "").split()]
        for selectors in ([tag], classes, [f"#{element.get('id')}"]):
            found = [rule for each in selectors for rule in self.rules.get(each, {}).items()]
            style |= {key: value for key, (_, value) in sorted(found)}
        return style | _declared(element.get("style", ""))


def _declared(text: str) -> dict[str, str]:
    parts = (part.partition(":") for part in text.split(";"))
    return {
        key.strip(): value.partition("!")[0].strip()
        for key, _, value in parts
        if key.strip() in USED
    }
