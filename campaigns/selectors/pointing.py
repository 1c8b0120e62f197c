"""A choice in the making: what the map offers a seat, given what has been pointed at so far."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from campaigns.models import Player
from campaigns.rules import actions, claims, deployment, limits, offers
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, Annex, Challenge, ClaimSector, Deploy
from campaigns.rules.offers import Mode, Targets
from campaigns.rules.ways import way_of
from campaigns.selectors.access import Viewer
from campaigns.selectors.aid import Help, aid_at
from campaigns.selectors.battles import BattleSide, armies
from campaigns.selectors.scene import realm_of
from campaigns.selectors.situation import Situation
from campaigns.wording.battles import word_stakes
from campaigns.wording.earnings import word_earnings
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
    opponent: str | None = None
    # To fight for or annex a sector that could be claimed.
    instead: bool = False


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
    claimable: list[str] = field(default_factory=list)
    # The claim ready to confirm, which comes before any action.
    claim: ClaimSector | None = None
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
        if not game.clock.paused_at:
            choice.claimable = list(claims.claimable(game, seat.number))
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
    if sector in choice.claimable and not pointed.instead:
        choice.claim = ClaimSector(sector)
        return choice
    if seat and choice.mode in ("act", "plan") and not choice.abandoned:
        aid, choice.help = aid_at(situation, seat.number, sector, choice.mode == "plan")
        if aid:
            choice.action, choice.ally = aid, situation.players[aid.ally]
            return choice
    if seat is None or sector in game.realm(seat.number):
        return choice
    try:
        if choice.claimable and (choice.mode == "look" or not (owner or game.options.has_conquest)):
            # Only for the reason why not.
            claims.check(game, seat.number, sector)
        elif choice.mode in ("act", "plan"):
            _aim(situation, seat.number, sector, pointed, choice)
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


def _aim(situation: Situation, player: int, sector: str, pointed: Pointed, choice: Choice) -> None:
    for move in offers.actions_on(situation.game, player, sector):
        if isinstance(move, Annex):
            choice.action = move
            return
        sides, support = (player, move.opponent), actions.support_for(situation.game, player, move)
        stakes = _stakes(situation, sides, move)
        choice.attacks.append(Attack(move, support, armies(situation, sides, support), stakes))

    def fit(attack: Attack) -> tuple[bool, bool, int]:
        opponent, source = str(attack.move.opponent), attack.move.source
        return opponent == pointed.opponent, source == pointed.source, attack.support.attacker.total

    choice.attack = max(choice.attacks, key=fit)
    choice.action = choice.attack.move


def _stakes(situation: Situation, sides: tuple[int, int], move: Challenge) -> list[str]:
    game, names = situation.game, situation.names
    # An order left in combat is for a turn in which nobody has played yet.
    is_now = game.progress.phase == way_of(game).acting_phase
    no_land, no_score = limits.beyond(game, tuple(zip(sides))) if is_now else ((), ())
    stakes = [] if no_land else word_stakes(sides, move.source, move.target, names)
    return [*stakes, *word_earnings(sides, no_land, no_score, names)]


def _offer_missions(game: Game, named: str | None, choice: Choice) -> None:
    if choice.attack is None:
        return
    if len(offered := game.pool.offered(choice.attack.move.source is None)) > 1:
        choice.missions = {s: mission_name(found) for s, found in find_missions(offered).items()}
        choice.action = replace(
            choice.attack.move, mission=named if named in offered else offered[0]
        )
