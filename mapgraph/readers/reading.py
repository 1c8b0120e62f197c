"""What goes into a reader, and what comes out."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from mapgraph.native import Map
from mapgraph.remarks import MapError, Remark

Kind = Literal["native", "geojson", "svg", "csv", "azgaar"]


class Choices(Struct, frozen=True):
    """Whatever is None is guessed. `tolerance` is in the units of the resulting map."""

    group_by: str | None = None
    name_property: str | None = None
    layer: str | None = None
    tolerance: float | None = None


class Reading(Struct, frozen=True):
    """`properties` and `layers` (name, shapes) are what `choices` could have been."""

    chart: Map
    kind: Kind
    warnings: list[Remark] = []
    properties: list[str] = []
    layers: list[tuple[str, int]] = []
    choices: Choices = Choices()
    picture: bytes | None = None


class ChoiceNeeded(MapError):
    """Too many shapes, of which grouping by a property, or another layer, may make a map."""

    def __init__(
        self, why: Remark, properties: Sequence[str] = (), layers: Sequence[tuple[str, int]] = ()
    ) -> None:
        super().__init__(why.template, **why.params)
        self.properties, self.layers = properties, layers


def listed(names: list[str], most: int = 8) -> str:
    """Short enough for a message."""
    return ", ".join(name[:80] for name in names[:most]) + (", …" if len(names) > most else "")


def warn(warnings: list[Remark], template: str, names: list[str]) -> None:
    """One warning for all the sectors that it concerns, if there are any."""
    if names:
        warnings.append(Remark(template, {"names": listed(names)}))
