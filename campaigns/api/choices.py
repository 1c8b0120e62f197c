"""Questions to the rules that change nothing: what may I do, and what would it give?"""

from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Meta, Struct, field

from campaigns.api.base import CampaignEndpoint
from campaigns.rules import actions, claims, conquest, deployment, offers, recording
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, Challenge, LastingChoice, Number
from campaigns.rules.offers import Duty, Mode
from campaigns.selectors.state import as_of
from mapgraph.native import SectorId
from mapgraph.support import Support
from rulekit.refusal import Forbidden
from web.api.endpoint import operation
from web.problems import Problem


class PreviewQuery(Struct, frozen=True):
    opponent: Number
    target: SectorId = field(name="to")
    source: SectorId | None = field(name="from", default=None)
    player: Number | None = None


class Preview(Struct, frozen=True):
    air_assault: bool
    support: Support


class ChoicesQuery(Struct, frozen=True):
    picked: Annotated[list[SectorId], Meta(max_length=deployment.FIRST_PICK)] = []


class PickChoices(Struct, frozen=True):
    """`ways_on` can be added to `picked`. Once `complete`, it can be sent as a `deploy`."""

    fewest: int
    most: int
    picked: list[str]
    ways_on: list[str]
    complete: bool
    bastion_sites: list[str]


class Choices(Struct, frozen=True):
    """In the mode `plan` these are for standing orders. The last two fields are secret.

    `annex` includes dormant neighbours' sectors, and `aid` lists team-mates. `claim` lists
    the sectors that can be claimed.
    """

    mode: Mode
    duty: Duty | None
    pick: PickChoices | None
    annex: list[str]
    challenges: list[Challenge]
    aid: list[int]
    may_alert: bool
    claim: list[str]
    may_record: bool
    plan: tuple[Action, ...] | None
    lasting_choice: LastingChoice | None


class PreviewView(CampaignEndpoint):
    needs_map = True

    @operation()
    def get(self, query: PreviewQuery) -> Preview:
        """Both sides' support for a challenge, whoever's go it is. No `from` is an air assault."""
        player = self.viewer.number if query.player is None else query.player
        if player is None:
            raise Problem(400, "invalid", _("“player” is required when you have no army here."))
        game, move = self.situation.game, Challenge(query.opponent, query.target, query.source)
        game.require_player(player)
        actions.check_ground(game, player, move)
        return Preview(move.source is None, actions.support_for(game, player, move))


class ChoicesView(CampaignEndpoint):
    @operation(login=True)
    def get(self, number: int, query: ChoicesQuery) -> Choices:
        """What a seat may do now. Repeat `picked`, in the order picked, for a part-made pick."""
        player, viewer = self.player(number), as_of(self.situation, self.viewer)
        if not viewer.may_move_for(player):
            raise Forbidden("not_your_seat")
        game = self.situation.game
        mode, seat = offers.mode(game, number), game.seats[number]
        acting, trusted = mode in ("act", "plan"), viewer.may_see_secrets_of(player)
        picking = mode == "pick" or (acting and not game.realm(number))
        targets = offers.targets(game, number) if acting else offers.Targets([], [], [])
        engaged_alert = not game.clock.paused_at and conquest.may_alert_while_engaged(game, number)
        return Choices(
            mode=mode,
            duty=offers.duties(game).get(number),
            pick=_pick(game, number, query.picked) if picking else None,
            annex=targets.annex,
            challenges=[
                move
                for sector in game.board.ordered([*targets.ground, *targets.air])
                for move in offers.actions_on(game, number, sector)
                if isinstance(move, Challenge)
            ],
            aid=offers.allies_to_aid(game, number) if acting else [],
            may_alert=(acting and game.options.has_conquest) or engaged_alert,
            claim=[] if game.clock.paused_at else list(claims.claimable(game, number)),
            may_record=recording.is_open(game),
            plan=seat.plan if trusted else None,
            lasting_choice=seat.lasting_choice if trusted else None,
        )


def _pick(game: Game, player: int, picked: list[str]) -> PickChoices:
    pick = deployment.next_pick(game, player)
    for count, sector in enumerate(picked):
        game.require_free(sector)
        if sector not in deployment.ways_on(game, pick, picked[:count]):
            detail = _("Sector %(sector)s cannot come next in this pick.") % {"sector": sector}
            raise Problem(409, "bad_pick", detail)
    fortifies = deployment.places_bastion(game, pick)
    sites = deployment.bastion_sites(game, player, picked) if fortifies else []
    return PickChoices(
        fewest=pick.fewest,
        most=pick.most,
        picked=picked,
        ways_on=deployment.ways_on(game, pick, picked),
        complete=deployment.is_whole_pick(game, pick, picked),
        bastion_sites=game.board.ordered(sites),
    )
