from collections.abc import Iterable

import msgspec

from accounts.models import User
from mapgraph.site_kinds import SiteKind
from mapgraph.sites import Kinds


def kinds_of_campaigns(organiser: User) -> Iterable[Kinds]:
    """Those of each campaign that this person runs, the oldest first."""
    stored = organiser.organised.order_by("pk").values_list("options", flat=True)
    return (msgspec.convert(each.get("site_kinds", {}), dict[str, SiteKind]) for each in stored)
