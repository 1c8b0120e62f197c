"""Finding missions, whether they come with Salient or an organiser wrote them."""

from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from missions.catalogue import catalogue
from missions.models.own import OwnMission
from missions.rules.mission import Mission

Reader = User | AnonymousUser | None


def find_mission(slug: str) -> Mission:
    """A removed mission is still found, since campaigns and tables name it."""
    if mission := find_missions([slug]).get(slug):
        return mission
    raise Http404


def find_missions(slugs: Iterable[str]) -> dict[str, Mission]:
    """In the order asked for, without the unknown ones. At most one query."""
    wanted, known = list(slugs), catalogue()
    # PostgreSQL refuses to compare a NUL.
    if others := [slug for slug in wanted if slug and slug.isprintable() and slug not in known]:
        rows = OwnMission.objects.filter(slug__in=others)
        known = known | {row.slug: row.mission() for row in rows}
    return {slug: known[slug] for slug in wanted if slug in known}


def missions_for(account: Reader) -> list[Mission]:
    return [*catalogue().values(), *(row.mission() for row in written_by(account))]


def written_by(account: Reader, *, hidden: bool = False) -> list[OwnMission]:
    return list(account.own_missions.filter(hidden=hidden)) if isinstance(account, User) else []


def own_mission(account: User, slug: str) -> OwnMission:
    return get_object_or_404(account.own_missions, slug=slug)


def authorship(account: Reader, slug: str) -> OwnMission | None:
    """The mission's row, if this reader wrote it."""
    return account.own_missions.filter(slug=slug).first() if isinstance(account, User) else None
