from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils.translation import gettext as _
from msgspec.structs import replace

from atlas.wording import legend, word_kind
from campaigns.rules.options import Options
from campaigns.wording.distant_attacks import DISTANT_ATTACKS, DistantAttack
from mapgraph.drawing.scene import Look
from mapgraph.icons import Icon
from mapgraph.site_kinds import SiteKey, SiteKind
from mapgraph.sites import Kinds, kind_of, standard_kinds
from rosters.wording import PLAIN_WORDS
from rulekit.text import isolated
from rulekit.words import Words
from web.local_times import word_moment
from web.words import word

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
        return isolated(self.players.get(number or 0, "")) or _("another player")

    def party(self, party: int | Iterable[int | str]) -> str:
        """A side: one player, or players and guests."""
        members = [party] if isinstance(party, int) else party
        return listed(isolated(m) if isinstance(m, str) else self.player(m) for m in members)

    def versus(self, parties: Sides) -> dict[str, str]:
        """For “%(attacker)s against %(defender)s”, however many sides there are."""
        first, *others = map(self.party, parties)
        return {"attacker": first, "defender": " / ".join(others)}

    def sector(self, sector: str) -> str:
        return isolated(self.sector_names.get(sector, sector))

    def sectors(self, sectors: Iterable[str]) -> str:
        return listed(map(self.sector, sectors))

    def site_kind(self, site: SiteKey) -> SiteKind:
        """In the reader's language. A club's text for a standard site stands for all of its own."""
        options = self.options
        standard = standard_kinds(options.setting, options.bastion_support)
        kind = word_kind(standard.get(site) or kind_of(site, options.site_kinds))
        if own := options.site_wording.get(site):  # type: ignore[call-overload]
            texts = {name: own.text for name in ("text", "text_here") if getattr(kind, name)}
            kind = replace(kind, name=own.name or kind.name, **(texts if own.text else {}))
        return kind

    def site(self, site: SiteKey) -> str:
        return isolated(self.site_kind(site).name)

    def site_kinds(self) -> Kinds:
        return {site: self.site_kind(site) for site in self.options.all_site_kinds}

    def site_names(self) -> dict[SiteKey, str]:
        return {str(site): kind.name for site, kind in self.site_kinds().items()}

    def legend(self, on_map: Collection[SiteKey]) -> tuple[tuple[Icon, str], ...]:
        return legend(self.site_kinds(), on_map) if on_map else ()

    @property
    def look(self) -> Look:
        return Look.of(self.options.setting, self.options.site_kinds)

    @property
    def distant_attack(self) -> DistantAttack:
        return DISTANT_ATTACKS[self.options.setting]

    def word(self, words: Words) -> str:
        """What the rules of campaign lists say, in this campaign's setting."""
        return word(words, instead=None if self.options.is_science_fiction else PLAIN_WORDS)

    def moment(self, moment: datetime) -> str:
        return word_moment(moment, self.time_zone)
