"""A choice in the making: what the map offers a seat, given what has been pointed at so far."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from campaigns.models import Player
from campaigns.rules import actions, deployment, offers
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, Annex, Challenge, Deploy
from campaigns.rules.offers import Mode, Targets
from campaigns.selectors.access import Viewer
from campaigns.selectors.aid import Help, aid_at
from campaigns.selectors.battles import BattleSide, armies
from campaigns.selectors.scene import realm_of
from campaigns.selectors.situation import Situation
from campaigns.wording.battles import word_stakes
from campaigns.wording.refusals import word_refusal
from mapgraph.support import Support
from missions.selectors.catalogue import find_missions
from missions.wording import mission_name
from rulekit.refusal import Refusal


@dataclass(frozen=True)
class Pointed:
    sector: str | None = None
    source: str | None = None
    picks: tuple[str, ...] = ()
    mission: str | None = None


@dataclass(frozen=True)
class Attack:
    move: Challenge
    support: Support
    armies: list[BattleSide]
    stakes: list[str]


@dataclass(frozen=True)
class Picking:
    rule: deployment.Pick
    picked: list[str]
    ways_on: list[str]
    # Empty unless the pick is whole and places a bastion.
    bastion_sites: list[str]

    @property
    def is_cramped(self) -> bool:
        rule = self.rule
        return (rule.connected if rule.near is None else len(rule.near)) < rule.most


@dataclass
class Choice:
    mode: Mode = "look"
    targets: Targets = field(default_factory=lambda: Targets([], [], []))
    picking: Picking | None = None
    # The sector pointed at, and what is known of it.
    sector: str | None = None
    owner: Player | None = None
    isolated: bool = False
    abandoned: bool = False
    attacks: list[Attack] = field(default_factory=list)
    attack: Attack | None = None
    # The team-mate to aid, and their battle if it is already declared.
    ally: Player | None = None
    help: Help | None = None
    # By slug, the names of the missions that the challenger may choose among.
    missions: dict[str, str] = field(default_factory=dict)
    # The action ready to confirm, or why there is none.
    action: Action | None = None
    why_not: str = ""


def choice_for(
    situation: Situation, viewer: Viewer, seat: Player | None, pointed: Pointed
) -> Choice:
    game, choice = situation.game, Choice()
    if seat:
        choice.mode = offers.mode(game, seat.number)
        if choice.mode == "plan" and not viewer.may_see_secrets_of(seat):
            choice.mode = "look"
    if seat and choice.mode != "look":
        if choice.mode != "pick":
            choice.targets = offers.targets(game, seat.number)
        if choice.mode == "pick" or not game.realm(seat.number):
            _pick(game, seat.number, pointed, choice)
    sector = pointed.sector
    if sector is None or sector not in game.board or (choice.picking and choice.picking.picked):
        return choice
    choice.sector = sector
    if owner := game.owners.get(sector):
        choice.owner = situation.players[owner]
        choice.isolated = sector in realm_of(situation, owner).isolated
    choice.abandoned = game.is_abandoned(sector)
    if seat and choice.mode in ("act", "plan") and not choice.abandoned:
        aid, choice.help = aid_at(situation, seat.number, sector, choice.mode == "plan")
        if aid:
            choice.action, choice.ally = aid, situation.players[aid.ally]
            return choice
    if seat and choice.mode in ("act", "plan") and owner != seat.number:
        try:
            _aim(situation, seat.number, sector, pointed.source, choice)
            _offer_missions(game, pointed.mission, choice)
        except Refusal as refusal:
            refusal.context = situation.names
            choice.why_not = word_refusal(refusal)
    return choice


def _pick(game: Game, player: int, pointed: Pointed, choice: Choice) -> None:
    """Keeps those of the pointed sectors that still lead to a legal pick."""
    rule, picked = deployment.next_pick(game, player), list[str]()
    wanted = list(pointed.picks[: rule.most + 1])
    while True:
        ways = deployment.ways_on(game, rule, picked)
        sector = next((sector for sector in wanted if sector in ways), None)
        if sector is None:
            break
        picked.append(sector)
    whole = deployment.is_whole_pick(game, rule, picked)
    with_bastion = whole and deployment.places_bastion(game, rule)
    sites = deployment.bastion_sites(game, player, picked) if with_bastion else []
    choice.picking = Picking(rule, picked, ways, sites)
    choice.action = Deploy(tuple(picked)) if whole else None


def _aim(
    situation: Situation, player: int, sector: str, source: str | None, choice: Choice
) -> None:
    for move in offers.actions_on(situation.game, player, sector):
        if isinstance(move, Annex):
            choice.action = move
            return
        sides, support = (player, move.opponent), actions.support_for(situation.game, player, move)
        stakes = word_stakes(sides, move.source, move.target, situation.names)
        choice.attacks.append(Attack(move, support, armies(situation, sides, support), stakes))
    choice.attack = max(
        choice.attacks, key=lambda a: (a.move.source == source, a.support.attacker.total)
    )
    choice.action = choice.attack.move


def _offer_missions(game: Game, named: str | None, choice: Choice) -> None:
    if choice.attack is None or choice.attack.move.source is None:
        return
    if len(offered := game.pool.offered(air_assault=False)) > 1:
        choice.missions = {s: mission_name(found) for s, found in find_missions(offered).items()}
        choice.action = replace(
            choice.attack.move, mission=named if named in offered else offered[0]
        )
