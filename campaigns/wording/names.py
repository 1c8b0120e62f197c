from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils.translation import gettext as _

from atlas.wording import SITE_NAMES
from campaigns.rules.options import Options
from mapgraph.sites import Site
from web.local_times import word_moment

# Two players, or a line-up.
Sides = Sequence[int | tuple[int | str, ...]]


def listed(words: Iterable[str]) -> str:
    """“3, 5 and 7”."""
    *first, last = list(words) or [""]
    if not first:
        return last
    return _("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last}


@dataclass(frozen=True)
class Names:
    """What one campaign calls its players, sectors and sites."""

    players: Mapping[int, str] = field(default_factory=dict)
    sector_names: Mapping[str, str] = field(default_factory=dict)
    options: Options = field(default_factory=Options)
    time_zone: str = "UTC"

    def player(self, number: int | None) -> str:
        return self.players.get(number or 0) or _("another player")

    def party(self, party: int | Iterable[int | str]) -> str:
        """A side: one player, or players and guests."""
        members = [party] if isinstance(party, int) else party
        return listed(m if isinstance(m, str) else self.player(m) for m in members)

    def versus(self, parties: Sides) -> dict[str, str]:
        """For “%(attacker)s against %(defender)s”, however many sides there are."""
        first, *others = map(self.party, parties)
        return {"attacker": first, "defender": " / ".join(others)}

    def sector(self, sector: str) -> str:
        return self.sector_names.get(sector, sector)

    def sectors(self, sectors: Iterable[str]) -> str:
        return listed(map(self.sector, sectors))

    def site(self, site: Site) -> str:
        own = self.options.site_wording.get(site)
        return (own and own.name) or str(SITE_NAMES[site])

    def moment(self, moment: datetime) -> str:
        return word_moment(moment, self.time_zone)
