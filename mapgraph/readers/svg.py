"""Choosing the sectors among a drawing's shapes."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapgraph.borders import WIDEST, typical_width
from mapgraph.geometry import repaired
from mapgraph.native import check_size
from mapgraph.readers.outlines import REPAIRED, Outline, chart_from
from mapgraph.readers.reading import ChoiceNeeded, Choices, Reading, listed, warn
from mapgraph.readers.svg_clutter import backgrounds, markers, twins
from mapgraph.readers.svg_labels import name_from_labels
from mapgraph.readers.svg_tree import Node, read_tree
from mapgraph.remarks import MapError, Remark
from rulekit.decoding import folded, tidy
from rulekit.text import gettext_noop

EVERYTHING = "*"
MAX_LAYERS = 60
EDITORS_ID = re.compile(
    r"((path|g|rect|polygon|polyline|circle|ellipse|use|vector)[\d_ -]*)?", re.I
)
MAP_WORDS = re.compile("provinc|sect(o|eu)r|region|territo|countr|states|zone|hex|depart|district")


def read_svg(text: str, choices: Choices) -> Reading:
    root = read_tree(text)
    layers = _layers(root)
    warnings: list[Remark] = []
    if not layers:
        raise MapError(gettext_noop("This drawing has no closed shapes to make sectors of."))
    if choices.layer:
        layer = _named(choices.layer, layers, root)
    elif len(layers) == 1:
        (layer,) = layers
    else:
        layer = max(layers, key=lambda name: _merit(name, list(_sectors(layers[name]))))
        template = gettext_noop("The layer “%(name)s” looks most like a map. Layers: %(names)s.")
        warnings.append(Remark(template, {"name": layer, "names": listed(list(layers), 20)}))
    nodes = list(_sectors(layers[layer]))
    counts = [(name, len(list(_sectors(node)))) for name, node in layers.items()]
    try:
        check_size(len(nodes))
    except MapError as error:
        if smaller := [(name, count) for name, count in counts if count < len(nodes)]:
            raise ChoiceNeeded(error.remark, layers=smaller) from None
        raise
    outlines = _outlines(nodes, warnings)
    # A hidden layer's own text shows once the layer does.
    labels = {id(label): label for label in (*root.labels, *layers[layer].labels)}
    name_from_labels(outlines, list(labels.values()), warnings)
    chart, tolerance = chart_from(outlines, root.name, choices.tolerance, warnings, keep_units=True)
    used = Choices(layer=layer, tolerance=tolerance)
    return Reading(chart, "svg", warnings, layers=counts, choices=used)


def _outlines(nodes: list[Node], warnings: list[Remark]) -> list[Outline]:
    areas = _areas(nodes)
    named = [_is_named(node) for node in nodes]
    labels = [node.name or node.id or str(at) for at, node in enumerate(nodes, start=1)]
    kept = list(range(len(nodes)))

    def leave_out(positions: list[int]) -> list[str]:
        gone = {kept[at] for at in positions}
        kept[:] = [at for at in kept if at not in gone]
        return [labels[at] for at in sorted(gone)]

    leave_out(twins(areas, named))
    behind = leave_out(backgrounds([areas[at] for at in kept]))
    warn(warnings, gettext_noop("Left out as background: %(names)s."), behind)
    marks = leave_out(markers([areas[at] for at in kept], [named[at] for at in kept]))
    warn(warnings, gettext_noop("Left out as marks drawn on a sector: %(names)s."), marks)
    mended = [at for at in kept if any(each.mended for each in _shapes(nodes[at]))]
    warn(warnings, REPAIRED, [labels[at] for at in mended])
    if len(kept) == 1 and len(parts := shapely.get_parts(areas[kept[0]])) > 1:
        # Tracing a bitmap gives a single path.
        warnings.append(Remark(gettext_noop("The only shape was split into its separate parts.")))
        return [Outline("", "", part) for part in parts]
    return [Outline(nodes[at].id, nodes[at].name or nodes[at].layer_name, areas[at]) for at in kept]


def _shapes(node: Node) -> Iterator[Node]:
    """What would show if this node did."""
    if node.area:
        yield node
    for child in node.children:
        if not child.hidden:
            yield from _shapes(child)


def _is_named(node: Node) -> bool:
    return bool(node.name) or not EDITORS_ID.fullmatch(node.id)


def _sectors(layer: Node) -> Iterator[Node]:
    """A named group of nameless shapes is one sector, such as a coast with its islands."""
    showing = [child for child in layer.children if not child.hidden]
    for child in showing:
        if child.area or (len(showing) > 1 and _is_one_sector(child)):
            yield child
        else:
            yield from _sectors(child)


def _is_one_sector(group: Node) -> bool:
    if group.is_layer or not _is_named(group) or not any(_shapes(group)):
        return False
    return not any(_is_named(each) or each.children for each in group.children)


def _layers(root: Node) -> dict[str, Node]:
    """Layers and groups, outermost first, then the whole drawing if that is something else."""
    layers: dict[str, Node] = {}
    seen: set[tuple[int, int]] = set()

    def offer(name: str, node: Node) -> None:
        sectors = list(_sectors(node))
        if len(sectors) > (0 if node.is_layer or node is root else 1):
            key = (id(sectors[0]), len(sectors))
            if key not in seen or (node is not root and (node.is_layer or _is_named(node))):
                seen.add(key)
                layers[f"{name} ({len(layers) + 1})" if name in layers else name] = node

    least = _cover(_shapes(root)) / 100
    queue = [child for child in root.children if child.children]
    for at, node in enumerate(queue, start=1):
        if len(layers) < MAX_LAYERS:
            offer((node.name or node.id)[:80] or f"#{at}", node)
            groups = [child for child in node.children if child.children]
            queue += [each for each in groups if each.is_layer or _holds_sectors(each, least)]
    offer(EVERYTHING, root)
    return layers


def _holds_sectors(group: Node, least: float) -> bool:
    """A few named shapes do if they cover more than a symbol would."""
    shapes = list(_shapes(group))
    named = [shape for shape in shapes if _is_named(shape)]
    return len(shapes) > 5 or (_is_named(group) and len(named) > 1 and _cover(named) > least)


def _cover(shapes: Iterable[Node]) -> float:
    return sum(shape.area.area for shape in shapes if shape.area)


def _groups(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.children:
            yield child
            yield from _groups(child)


def _named(wanted: str, layers: dict[str, Node], root: Node) -> str:
    """Any group can be asked for, however deep or small, and it then joins `layers`."""
    if wanted in layers:
        return wanted
    others = ((group.name or group.id, group) for group in _groups(root) if any(_sectors(group)))
    for name, node in chain(layers.items(), others):
        if tidy(wanted).casefold() in (name.casefold(), node.id.casefold()):
            key = name if layers.get(name, node) is node else wanted
            layers[key] = node
            return key
    raise MapError(
        gettext_noop("This drawing has no layer “%(name)s” with shapes. Layers: %(names)s."),
        name=wanted,
        names=listed(list(layers), 20),
    )


def _areas(nodes: list[Node]) -> list[BaseGeometry]:
    return [
        node.area or repaired(shapely.union_all([each.area for each in _shapes(node)]))
        for node in nodes
    ]


def _merit(name: str, nodes: list[Node]) -> float:
    """A map's shapes are many and wide, and lie side by side rather than on top of each other."""
    everything = _areas(nodes)
    repeats = set(twins(everything, [_is_named(node) for node in nodes]))
    everything = [area for at, area in enumerate(everything) if at not in repeats]
    behind = backgrounds(everything)
    areas = np.array([a for at, a in enumerate(everything) if at not in behind], dtype=object)
    tree = shapely.STRtree(areas)
    sample = areas[:: len(areas) // 100 + 1]
    points = shapely.point_on_surface(sample)
    alone = np.bincount(tree.query(points, predicate="intersects")[0], minlength=len(sample)) == 1
    reach = typical_width(areas) * WIDEST
    close = tree.query(sample, predicate="dwithin", distance=reach)[0]
    tiled = (alone & (np.bincount(close, minlength=len(sample)) > 1)).mean()
    spread = np.sqrt(np.median(shapely.area(areas))) * len(areas)
    hint = 3 if MAP_WORDS.search(folded(name)) else 1
    return float((tiled + 0.1) ** 3 * spread * hint / (1.1 if behind else 1))
