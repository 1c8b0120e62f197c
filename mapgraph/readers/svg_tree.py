"""An SVG file as a tree of groups and areas. Nothing in it is fetched, run or kept."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, ParseError

import svgelements as se
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from mapgraph.readers.limits import MAX_DEPTH, MAX_SHAPES, check_shapes, too_deep
from mapgraph.readers.svg_labels import Label, label_of
from mapgraph.readers.svg_shapes import NUMBER, SHAPES, enclosed, length, rings_of
from mapgraph.readers.svg_styles import Styles
from mapgraph.remarks import MapError
from rulekit.decoding import tidy
from rulekit.text import gettext_noop

INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
XLINK = "{http://www.w3.org/1999/xlink}"
AFFINITY = "{http://www.serif.com/}"
GROUPS = ("svg", "g", "a", "switch")
INHERITED = ("fill", "fill-rule", "font-size", "text-anchor")
# svgelements has no error of its own for malformed data.
MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
NAMED_BY = ("name", "data-name", f"{INKSCAPE}label", f"{AFFINITY}id", "title", "aria-label")
ENTITY = re.compile(r'<!ENTITY\s+(\w+)\s+"([^"&<%]{0,200})"\s*>')


@dataclass
class Node:
    """A group has children, and a shape has an area."""

    id: str
    name: str
    hidden: bool
    is_layer: bool = False
    children: list["Node"] = field(default_factory=list)
    area: BaseGeometry | None = None
    mended: bool = False
    # That of the layer which holds this shape alone.
    layer_name: str = ""
    # The text that shows when this node does.
    labels: list[Label] = field(default_factory=list)


def read_tree(text: str) -> Node:
    # A web page saved in place of the drawing is seldom well-formed XML.
    root = None if re.match(r"\s*<(!doctype )?html", text, re.IGNORECASE) else _parse(text)
    if root is None or _tag(root) != "svg":
        raise MapError(gettext_noop("This is XML or HTML, but not an SVG drawing."))
    walk = Walk(root)
    walk.count(root, 0)
    return walk.node(root, se.Matrix(), {}, 0)


def _parse(text: str) -> Element:
    if text.count("<") > 4 * MAX_SHAPES:
        check_shapes(text.count("<"))
    # Illustrator names its namespaces with entities. Short, plain ones cannot blow up.
    entities = dict(ENTITY.findall(text[:20_000]))
    if entities and text.count("&") < MAX_SHAPES:
        text = re.sub(r"&(\w+);", lambda use: entities.get(use[1], use[0]), ENTITY.sub("", text))
    try:
        root: Element = fromstring(text.lstrip())
    except ParseError as error:
        raise MapError(
            gettext_noop(
                "This SVG is broken at line %(line)s, column %(column)s. "
                "Export it again from the program that drew it."
            ),
            line=error.position[0],
            column=error.position[1] + 1,
        ) from None
    except DefusedXmlException:
        raise MapError(
            gettext_noop("This SVG declares XML entities. Save it as plain SVG.")
        ) from None
    return root


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _id(element: Element) -> str:
    """Illustrator writes a name as an id: it escapes characters, and marks repeats."""
    text = re.sub(r"(?<=[^_])_(\d{20,}|\d{1,3})_$", "", element.get("id", ""))
    return tidy(re.sub(r"_x([0-9A-F]{2,4})_", lambda code: chr(int(code[1], 16)), text))


def _name(element: Element) -> str:
    titles = [child.text or "" for child in element if _tag(child) == "title"]
    return next(filter(None, map(tidy, [element.get(key, "") for key in NAMED_BY] + titles)), "")


def _box(element: Element) -> list[float]:
    box = [float(each) for each in NUMBER.findall(element.get("viewBox", ""))]
    return box if len(box) == 4 and min(box[2:]) > 0 else []


class Walk:
    def __init__(self, root: Element) -> None:
        self.by_id = {element.get("id"): element for element in root.iter()}
        self.styles = Styles("".join(e.text or "" for e in root.iter() if _tag(e) == "style"))
        box = _box(root) or [0, 0, 1000, 1000]
        self.page = (box[2], box[3])
        self.visited = self.points = 0
        self.counts: dict[Element, int] = {}

    def count(self, element: Element, depth: int) -> int:
        """Copies of copies multiply, so they are counted before any is made."""
        if depth > MAX_DEPTH:
            raise too_deep()
        if element not in self.counts:
            inside = sum(self.count(child, depth + 1) for child in self._inside(element))
            check_shapes(inside)
            self.counts[element] = inside + 1
        return self.counts[element]

    def node(self, element: Element, outer: se.Matrix, paint: dict[str, str], depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise too_deep()
        self.visited += 1
        check_shapes(self.visited, self.points)
        tag = _tag(element)
        style = self.styles.of(element, tag)
        hidden = style.get("display") == "none" or style.get("visibility") == "hidden"
        is_layer = element.get(f"{INKSCAPE}groupmode") == "layer"
        node = Node(_id(element), _name(element), hidden, is_layer)
        paint = paint | {key: style[key] for key in INHERITED if key in style}
        if tag == "text":
            # Text that cannot be placed names nothing, and is no reason to refuse the shapes.
            with suppress(GEOSException, *MALFORMED):
                matrix = self._placement(element, depth) * outer
                label = label_of(element, matrix, paint, self.styles, self.by_id)
                node.labels = [label] if label else []
            return node
        try:
            matrix = self._placement(element, depth) * outer
            if tag in SHAPES:
                rings = rings_of(tag, element.attrib, self.page, filled=paint.get("fill") != "none")
                self.points += sum(map(len, rings))
                check_shapes(self.visited, self.points)
                if rings:
                    even_odd = paint.get("fill-rule") == "evenodd"
                    area, node.mended = enclosed(rings, matrix, even_odd=even_odd)
                    node.area = None if area.is_empty else area
        except MALFORMED:
            raise MapError(
                gettext_noop("The %(tag)s “%(name)s” has coordinates that cannot be read."),
                tag=f"<{tag}>",
                name=(node.name or node.id or f"#{self.visited - 1}")[:80],
            ) from None
        children = [self.node(child, matrix, paint, depth + 1) for child in self._inside(element)]
        node.children = [child for child in children if child.area or child.children]
        node.labels = [label for child in children if not child.hidden for label in child.labels]
        if is_layer and len(node.children) == 1 and not node.children[0].children:
            node.children[0].layer_name = node.name
        if tag == "use" and node.children:
            # A copy is known by its own id, never by its original's.
            (copy,) = node.children
            node.area, node.mended, node.children = copy.area, copy.mended, copy.children
            if len(node.children) == 1 and node.children[0].area:
                node.area, node.children = node.children[0].area, []
        return node

    def _inside(self, element: Element) -> list[Element]:
        if _tag(element) != "use":
            return [child for child in element if _tag(child) in (*GROUPS, *SHAPES, "use", "text")]
        target = self._target(element)
        return [] if target is None else [target]

    def _target(self, use: Element) -> Element | None:
        address = use.get("href") or use.get(f"{XLINK}href") or ""
        return self.by_id.get(address[1:]) if address.startswith("#") else None

    def _placement(self, element: Element, depth: int) -> se.Matrix:
        matrix = se.Matrix(element.get("transform", ""))
        tag = _tag(element)
        if tag not in ("use", "svg") or depth == 0:
            return matrix
        x, y = length(element.get("x"), self.page[0]), length(element.get("y"), self.page[1])
        matrix = se.Matrix.translate(x, y) * matrix
        viewed = self._target(element) if tag == "use" else element
        if viewed is None or (tag == "use" and _tag(viewed) != "symbol") or not _box(viewed):
            return matrix
        left, top, across, down = _box(viewed)
        width = length(element.get("width") or viewed.get("width", "100%"), self.page[0])
        height = length(element.get("height") or viewed.get("height", "100%"), self.page[1])
        sx, sy = width / across, height / down
        if viewed.get("preserveAspectRatio") != "none":
            sx = sy = min(sx, sy)
        dx, dy = (width - across * sx) / 2 - left * sx, (height - down * sy) / 2 - top * sy
        return se.Matrix(sx, 0, 0, sy, dx, dy) * matrix
