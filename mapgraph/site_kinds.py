"""A kind of site, as data: a club's own, or one of `standard_sites`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from mapgraph.icons import PLAIN_MARK, Icon
from rulekit.setting import Setting
from rulekit.text import PLAIN, Name

MOST_KINDS = 50
LONGEST_RULE = 1000
MOST_SUPPORT = 100_000
MOST_POINTS = 1000
MOST_INCOME = 100_000

Key = Annotated[str, Meta(pattern=r"^[-\w]{1,80}$(?!\n)")]
SiteKey = Key
RuleText = Annotated[str, Meta(max_length=LONGEST_RULE, pattern=PLAIN)]
Income = Annotated[dict[Key, Annotated[int, Meta(ge=0, le=MOST_INCOME)]], Meta(max_length=10)]


class SiteKind(Struct, frozen=True, forbid_unknown_fields=True):
    """`text` is on its holder's battle sheet, and `text_here` on both when it is attacked."""

    name: Name
    icon: Icon = PLAIN_MARK
    text: RuleText = ""
    text_here: RuleText = ""
    # For the side whose engaged sector has it.
    support: Annotated[int, Meta(ge=0, le=MOST_SUPPORT)] = 0
    # Its neighbours send support, wherever the battle is.
    supplies: bool = False
    keeps_alert: bool = False
    # Conquest points for its holder.
    points: Annotated[int, Meta(ge=0, le=MOST_POINTS)] = 0
    # Counters gained at each turn's end, by key.
    income: Income = {}


SiteKinds = Annotated[dict[SiteKey, SiteKind], Meta(max_length=MOST_KINDS)]


class StandardKind(SiteKind, frozen=True):
    """With what the released rules need besides. Its words are English, to be translated."""

    # What a battle's `effects` call `text` and `text_here`. The second is the defender's alone.
    effect: str = ""
    effect_here: str = ""
    # Who has `text`: any holder, the side whose engaged sector has it, or the side with more.
    text_for: Literal["holder", "engaged", "most"] = "holder"
    # Its `support` is the campaign's `bastion_support`.
    is_fortified: bool = False
    # The other kinds whose effects it has.
    counts_as: tuple[str, ...] = ()
    # Its places in each round, when sites are spread over a map.
    spread: tuple[int, ...] = ()
    # What people's files call it, as `rulekit.decoding.folded` gives them.
    aliases: str = ""
    # Its name, icon and texts outside science fiction.
    elsewhere: dict[Setting, SiteKind] = {}
