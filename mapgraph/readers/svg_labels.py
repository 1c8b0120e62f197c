"""Names for a drawing's sectors, from the text that is drawn over them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from xml.etree.ElementTree import Element

import shapely
import svgelements as se

from mapgraph.readers.outlines import Outline
from mapgraph.readers.reading import warn
from mapgraph.readers.svg_shapes import NUMBER, length, middle_of
from mapgraph.readers.svg_styles import Styles
from mapgraph.remarks import Remark
from rulekit.decoding import tidy
from rulekit.text import gettext_noop

MOST_SPANS = 200
# From its anchor to a text's middle, in its own widths; a letter is about half as wide as high.
TO_MIDDLE = {"middle": 0.0, "end": -0.5}


@dataclass
class Label:
    """`x` and `y` are near the middle of its first line."""

    text: str
    x: float
    y: float
    size: float


def label_of(
    text: Element,
    matrix: se.Matrix,
    style: dict[str, str],
    styles: Styles,
    by_id: Mapping[str | None, Element],
) -> Label | None:
    lines = [line for line in map(tidy, _written(text, [MOST_SPANS]).split("\0")) if line]
    if not lines:
        return None
    x = y = 0.0
    along = None
    for span in islice(text.iter(), MOST_SPANS):
        tag = span.tag.rpartition("}")[2]
        if tag not in ("text", "tspan", "textPath"):
            continue
        style = style | styles.of(span, tag)
        x, y = _first(span.get("x"), x), _first(span.get("y"), y)
        for key, address in span.items():
            if tag == "textPath" and key.endswith("href"):
                along = by_id.get(address[1:])
        if (span.text or "").strip():
            break
    given = re.match(r"[\d.]+(px|pt|mm|em|%)?", style.get("font-size", ""))
    size = length(given[0], 16) if given else 16.0
    if along is not None:
        x, y = middle_of(along.get("d", "")[:20_000])
    else:
        x += TO_MIDDLE.get(style.get("text-anchor", ""), 0.5) * len(lines[0]) * size / 2
        y -= size / 3
    point = matrix.point_in_matrix_space((x, y))
    return Label(" ".join(lines), point.x, point.y, size * abs(matrix.determinant) ** 0.5)


def _first(numbers: str | None, otherwise: float) -> float:
    """Each letter may have a place of its own."""
    found = NUMBER.search(numbers or "")
    return float(found[0]) if found else otherwise


def _written(element: Element, room: list[int]) -> str:
    """With a NUL wherever a span starts another line."""
    text, height = (element.text or "")[:500], element.get("y")
    for span in element:
        room[0] -= 1
        if room[0] < 0:
            break
        if span.tag.rpartition("}")[2] not in ("title", "desc"):
            moves = span.get("y", height) != height or _first(span.get("dy"), 0)
            text += ("\0" if moves else "") + _written(span, room)
            height = span.get("y", height)
        text += (span.tail or "")[:500]
    return text


def name_from_labels(outlines: list[Outline], labels: list[Label], warnings: list[Remark]) -> None:
    """Only those that have no name yet."""
    if not labels or all(outline.name for outline in outlines):
        return
    tree = shapely.STRtree([outline.area for outline in outlines])
    over: dict[int, list[Label]] = defaultdict(list)
    astray = []
    for label in labels:
        under = tree.query(shapely.Point(label.x, label.y), predicate="intersects").tolist()
        if under:
            over[min(under, key=lambda at: outlines[at].area.area)].append(label)
        else:
            astray.append(label.text)
    # Names share a size, which tells them from a title or a town that lies on the same sector.
    usual = Counter(size for found in over.values() for size in set(map(_rounded, found)))

    def merit(label: Label) -> tuple[bool, int, float]:
        return _has_letters(label), usual[_rounded(label)], _rounded(label)

    doubtful = []
    for at, found in over.items():
        if not outlines[at].name:
            best, *others = sorted(_stacked(found), key=merit, reverse=True)
            outlines[at].name = best.text
            if any(_has_letters(other) and other.text != best.text for other in others):
                doubtful.append(best.text)
    template = gettext_noop(
        "Other text lies on these sectors too, so check their names: %(names)s."
    )
    warn(warnings, template, doubtful)
    if over and not all(outline.name for outline in outlines):
        warn(warnings, gettext_noop("This text lies on no sector: %(names)s."), astray)


def _rounded(label: Label) -> float:
    return float(f"{label.size:.2g}")


def _has_letters(label: Label) -> bool:
    return any(letter.isalpha() for letter in label.text)


def _stacked(labels: list[Label]) -> list[Label]:
    """Some programs write each line of a name as a text of its own, and its halo as another."""
    names: list[Label] = []
    for label in sorted(labels, key=lambda label: (_rounded(label), label.y)):
        above = names[-1] if names else None
        if (
            above
            and (_rounded(above), _has_letters(above)) == (_rounded(label), _has_letters(label))
            and label.y - above.y < 1.6 * label.size
            and abs(label.x - above.x) < 3 * label.size
        ):
            if not above.text.endswith(label.text):
                names[-1] = Label(f"{above.text} {label.text}"[:200], label.x, label.y, label.size)
        else:
            names.append(label)
    return names
