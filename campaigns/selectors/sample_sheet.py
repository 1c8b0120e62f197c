"""A made-up battle, put through the real rules, to show an organiser what their set-up does."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.rules.actions import support_for
from campaigns.rules.effects import battle_effects, land_rules
from campaigns.rules.game import Game, Setup
from campaigns.rules.moves import Challenge
from campaigns.rules.options import Options
from campaigns.rules.state import Battle, Seat, State
from campaigns.selectors.battles import table_lines
from campaigns.wording.battles import word_battle_stakes, word_support, word_title
from campaigns.wording.earnings import word_earnings
from campaigns.wording.names import Names
from campaigns.wording.sites import TableLine
from mapgraph.board import Board
from mapgraph.native import Map, Sector
from mapgraph.site_kinds import SiteKey
from rulekit.dice import Dice

ATTACKER, DEFENDER = 1, 2


@dataclass(frozen=True)
class SampleSide:
    name: str
    points: int
    support_lines: list[tuple[str, int]]
    lines: list[TableLine]
    counters: list[tuple[str, int]]


@dataclass(frozen=True)
class SampleSheet:
    title: str
    sides: list[SampleSide]
    stakes: list[str]


def sample_sheet(options: Options, site: SiteKey | None = None) -> SampleSheet:
    """`site` stands on the sector under attack, with one more of the defender's behind it."""
    places = {"stake": _("Millbrook"), "target": _("Highfield"), "rear": _("Oakridge")}
    borders = [("stake", "target"), ("target", "rear")]
    board = Board(Map(sectors=[Sector(key) for key in places], borders=borders))
    state = State(
        seats={number: Seat(number) for number in (ATTACKER, DEFENDER)},
        owners={"stake": ATTACKER, "target": DEFENDER, "rear": DEFENDER},
        sites={"target": site} if site else {},
    )
    game = Game(Setup(board, options, None, Dice("sample")), state, timezone.now())
    move = Challenge(DEFENDER, "target", "stake")
    support, effects = support_for(game, ATTACKER, move), battle_effects(game, ATTACKER, move)
    rules = land_rules(game, state.seats, move.target)
    battle = Battle(1, 1, ATTACKER, DEFENDER, "stake", "target", support, effects, land_rules=rules)
    names = Names({ATTACKER: _("Attacker"), DEFENDER: _("Defender")}, places, options)
    lines = table_lines(battle, {}, names)
    return SampleSheet(
        title=word_title(battle, names),
        sides=[
            SampleSide(
                name=names.player(player),
                points=options.army_points + side.total,
                support_lines=[(word_support(item, names), item.points) for item in side.items],
                lines=lines[player],
                counters=[(c.name, c.start) for _key, c in options.counters_in_order],
            )
            for player, side in ((ATTACKER, support.attacker), (DEFENDER, support.defender))
        ],
        stakes=[*word_battle_stakes(battle, names), *word_earnings(battle.players, (), (), names)],
    )
