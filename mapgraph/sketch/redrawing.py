"""Drawing a map again. A sector follows its mark, and what the editor changed stays changed."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from mapgraph import geometry
from mapgraph.editing import joined
from mapgraph.native import Backdrop, Map, Sector, checked
from mapgraph.remarks import MapError
from mapgraph.sketch.contacts import Contacts, Pair, contacts
from mapgraph.sketch.marks import Grid, Seed, Sketch
from rulekit.text import gettext_noop

Links = set[frozenset[str]]


@dataclass(frozen=True)
class Drawing:
    """A sketch, and the shape that each of its marks has, by its id."""

    sketch: Sketch
    size: Backdrop
    shapes: dict[str, BaseGeometry]

    @cached_property
    def contacts(self) -> Contacts:
        return contacts(self.shapes, self.sketch, self.size)

    @cached_property
    def places(self) -> dict[Hashable, str]:
        """Ids by where their marks are, which outlasts any renumbering."""
        sketch = self.sketch
        places: list[Hashable]
        if sketch.method == "points":
            places = [seed for seed in sketch.seeds if not seed.sea]
        elif sketch.method == "outlines":
            places = [tuple(outline) for outline in sketch.outlines]
        else:
            places = [tuple(round(edge) for edge in s.bounds) for s in self.shapes.values()]
        return dict(zip(places, self.shapes, strict=False))


def traced_from(chart: Map, size: Backdrop) -> Sketch:
    """Marks that give the sectors of a map that came with none."""
    shapes = _shapes(chart)
    return Sketch(
        grid=Grid.suiting(size),
        seeds=[Seed.inside(shape) for shape in shapes.values()],
        ids={"points": list(shapes)},
        areas=[geometry.to_shape(shape) for shape in shapes.values()],
        use_areas=True,
    )


def _shapes(chart: Map) -> dict[str, BaseGeometry]:
    shapes = {s.id: geometry.repaired(geometry.from_shape(s.shape or [])) for s in chart.sectors}
    return {sector: shape for sector, shape in shapes.items() if shape.area}


def renumbered(new: Drawing, old: Drawing) -> Drawing:
    """Marks sent with no ids keep those that they had, unless they were put in another order."""
    kept = [old.places[place] for place in new.places if place in old.places]
    staying = set(kept)
    if (
        len(new.sketch.ids.get(new.sketch.method, ())) == len(new.shapes)
        or new.sketch.first_number != old.sketch.first_number
        or len(new.places) != len(new.shapes)
        or not kept
        or kept != [mark for mark in old.shapes if mark in staying]
    ):
        return new
    last = max((int(mark) for mark in old.shapes if mark.isdecimal()), default=0)
    ids = [old.places.get(place) or str(last := last + 1) for place in new.places]
    return new if ids == list(new.shapes) else _with_ids(new, ids)


def _with_ids(drawing: Drawing, ids: list[str]) -> Drawing:
    sketch = replace(drawing.sketch, ids={**drawing.sketch.ids, drawing.sketch.method: ids})
    return Drawing(sketch, drawing.size, dict(zip(ids, drawing.shapes.values(), strict=True)))


class Redrawing:
    """What becomes of `before`, which was made from `old` and then edited, when `new` is used."""

    def __init__(self, before: Map, old: Drawing | None, new: Drawing) -> None:
        self.before, self.new = before, new
        self.outlines = _shapes(before)
        # With no earlier marks, a sector that keeps its number is the same sector.
        self.old = old or Drawing(new.sketch, new.size, {})
        self.owners = _owners(self.old.shapes, self.outlines)
        self.forebears = _forebears(self.old, new)
        self.members: dict[str, list[str]] = {}
        # The id that each earlier sector now has.
        self.heirs = {} if old else {s.id: s.id for s in before.sectors if s.id in new.shapes}
        # A merged sector is named after the mark that it was named after before.
        for mark in sorted(new.shapes, key=lambda mark: not self._is_namesake(mark)):
            forebear = self.forebears.get(mark)
            if forebear is None or (mark in new.sketch.restored and not self._is_namesake(mark)):
                self.members[mark] = [mark]
            elif owner := self.owners.get(forebear):
                self.members.setdefault(self.heirs.setdefault(owner, mark), []).append(mark)
        # The sector that each mark is part of. The marks of a removed sector have none.
        self.fates = {mark: key for key, marks in self.members.items() for mark in marks}
        self.unmarked = [
            sector
            for sector in before.sectors
            if old and sector.id not in self.outlines and sector.id not in self.members
        ]
        self.heirs |= {sector.id: sector.id for sector in self.unmarked}

    def _is_namesake(self, mark: str) -> bool:
        forebear = self.forebears.get(mark)
        return forebear is not None and self.owners.get(forebear) == forebear

    @cached_property
    def borders(self) -> list[Pair]:
        found = _links(self.new.contacts.borders, self.fates)
        if self.old.shapes:
            drawn = _links(self.old.contacts.borders, self.owners)
            edited = {frozenset(border) for border in self.before.borders}
            found |= _links(edited - drawn, self.heirs)
            found -= _links(drawn - edited, self.heirs)
        for a, b, is_border in self.new.sketch.rulings:
            ruled = _links([(a, b)], self.fates)
            found = found | ruled if is_border else found - ruled
        # Those that stay keep their order, so that no change gives the same map.
        stayed = [(self.heirs.get(a, ""), self.heirs.get(b, "")) for a, b in self.before.borders]
        stayed = [border for border in stayed if frozenset(border) in found]
        added = found - set(map(frozenset, stayed))
        drawn_order = [(self.fates.get(a), self.fates.get(b)) for a, b in self.new.contacts.borders]
        rest = [*drawn_order, *sorted(map(sorted, added))]
        stayed += [(a, b) for a, b in rest if a and b and {a, b} in added]
        return list({frozenset(border): border for border in stayed}.values())

    def chart(self) -> Map:
        if not self.members:
            raise MapError(gettext_noop("There is no sector yet. Mark some on the picture first."))
        for mark, shape in self.new.shapes.items():
            if shape.area < 1:
                raise MapError(
                    gettext_noop("Sector %(number)s has no room of its own. Move it or remove it."),
                    number=mark,
                )
        earlier = {self.heirs[s.id]: s for s in self.before.sectors if s.id in self.heirs}
        keys = (key for key in self.new.shapes if key in self.members)
        sectors = [self._sector(key, earlier.get(key)) for key in keys]
        return checked(replace(self.before, sectors=sectors + self.unmarked, borders=self.borders))

    @cached_property
    def _parts(self) -> dict[str, list[BaseGeometry]]:
        parts: dict[str, list[BaseGeometry]] = {}
        for mark, owner in self.owners.items():
            parts.setdefault(owner, []).append(self.old.shapes[mark])
        return parts

    def _sector(self, key: str, earlier: Sector | None) -> Sector:
        parts = [self.new.shapes[mark] for mark in self.members[key]]
        if earlier and set(parts) == set(self._parts.get(earlier.id, ())):
            return replace(earlier, id=key)
        shapes = [geometry.to_shape(part, 1) for part in parts]
        shape = joined(shapes) if shapes[1:] else shapes[0]
        return replace(earlier or Sector(key), id=key, centre=None, shape=shape)


def _links(pairs: Iterable[Iterable[str]], names: Mapping[str, str]) -> Links:
    ends = (frozenset(names.get(end, "") for end in pair) for pair in pairs)
    return {link for link in ends if len(link) == 2 and "" not in link}


def _overlaps(
    these: Mapping[str, BaseGeometry], those: Mapping[str, BaseGeometry]
) -> list[tuple[float, str, str]]:
    """The area that each two have in common, the largest first."""
    if not these or not those:
        return []
    ours, theirs = np.array(list(these.values())), np.array(list(those.values()))
    a, b = shapely.STRtree(theirs).query(ours)
    common = shapely.area(shapely.intersection(ours[a], theirs[b])).tolist()
    keys = np.array(list(these))[a].tolist(), np.array(list(those))[b].tolist()
    return sorted(zip(common, *keys, strict=True), reverse=True)


def _owners(marks: Mapping[str, BaseGeometry], sectors: dict[str, BaseGeometry]) -> dict[str, str]:
    """The sector that each mark's ground ended up in."""
    owners: dict[str, str] = {}
    for common, mark, sector in _overlaps(marks, sectors):
        # A town that lies on its province is wholly in both.
        if common > marks[mark].area / 2 and (mark not in owners or mark == sector):
            owners[mark] = sector
    return owners


def _forebears(old: Drawing, new: Drawing) -> dict[str, str]:
    """Each mark's earlier self: in the same place, or else on much the same ground."""
    found = {mark: old.places[place] for place, mark in new.places.items() if place in old.places}
    taken = set(found.values())
    moved = {mark: shape for mark, shape in new.shapes.items() if mark not in found}
    gone = {mark: shape for mark, shape in old.shapes.items() if mark not in taken}
    for common, mark, earlier in _overlaps(moved, gone):
        if common > max(moved[mark].area, gone[earlier].area) / 2:
            found[mark] = earlier
    return found
