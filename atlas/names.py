"""Names that tell an organiser's maps apart."""

from collections.abc import Collection, Iterable
from itertools import count

from django.utils.translation import gettext as _

from atlas.models import LibraryMap
from web.forms import plain

# Leaves room for a number within a name's 80 characters.
STEM = 73


def tidied(name: str) -> str:
    return plain(name)[:80] or _("Untitled map")


def _numbered(name: str, taken: Collection[str]) -> str:
    candidates = (f"{name[:STEM]} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in candidates if each.casefold() not in taken)


def free_name(owner_id: int, name: str, but: int | None = None) -> str:
    """`but` is the map that is being renamed."""
    others = LibraryMap.objects.filter(owner_id=owner_id).exclude(pk=but or 0)
    return _numbered(tidied(name), {n.casefold() for n in others.values_list("name", flat=True)})


def told_apart(maps: Iterable[LibraryMap]) -> list[LibraryMap]:
    """For a list only: maps kept by an earlier release may share a name."""
    maps = list(maps)
    taken = {kept.name.casefold() for kept in maps}
    seen: set[str] = set()
    for kept in sorted(maps, key=lambda kept: kept.pk):
        if kept.name.casefold() in seen:
            kept.name = _numbered(kept.name, taken | seen)
        seen.add(kept.name.casefold())
    return maps
