from collections.abc import Iterable

from django.shortcuts import get_object_or_404
from msgspec import Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.rules.moves import Number, Result
from campaigns.rules.state import seats_in
from campaigns.selectors import battles
from campaigns.selectors.missions import table_result
from campaigns.selectors.situation import Situation
from campaigns.selectors.state import BattleState, battle_state
from campaigns.services.play import tell_story
from rulekit.refusal import Forbidden
from rulekit.text import Story
from web.api.endpoint import operation


class SupportLine(Struct, frozen=True):
    text: str
    points: int


class EffectLine(Struct, frozen=True):
    """For a sector's note, `site` is the sector's name."""

    site: str
    text: str


class SheetSide(Struct, frozen=True):
    """`points` is the army's size with its support. `story` is Markdown, as it was written."""

    player: int | None
    name: str
    points: int
    support: list[SupportLine]
    effects: list[EffectLine]
    story: str


class BattleSheet(Struct, frozen=True):
    battle: BattleState
    summary: str
    stakes: list[str]
    attacker: SheetSide
    defender: SheetSide
    # What the finished game at the table gives, for filling in the report.
    from_table: Result | None
    # Every player's, by seat.
    stories: dict[int, str]
    earnings: list[str]
    # The attacker's and the defender's, if that game was won on points.
    points_from_table: tuple[int, int] | None = None


class NewStory(Struct, frozen=True, forbid_unknown_fields=True):
    story: Story
    player: Number | None = None


class BattleView(CampaignEndpoint):
    @operation()
    def get(self, number: int) -> BattleSheet:
        """The sheet of a battle of any turn: its stakes, points and site effects, in words."""
        return _sheet(self.situation, number)


class StoryView(CampaignEndpoint):
    @operation()
    def put(self, number: int, body: NewStory) -> BattleSheet:
        """Replaces one side's story. An organiser may add `player` to write for either."""
        get_object_or_404(self.campaign.challenges, number=number)
        player = self.viewer.number if body.player is None else body.player
        if player is None:
            raise Forbidden("no_seat")
        tell_story(self.campaign, self.actor, number, player, body.story)
        self.campaign.refresh_from_db()
        return _sheet(self.situation, number)


class PlayerBattlesView(CampaignEndpoint):
    @operation()
    def get(self, number: int) -> list[BattleState]:
        """All of a player's battles, newest first."""
        fought = battles.battles_of(self.situation, self.player(number).number)
        return [battle_state(battle, self.situation.setup.options) for battle in fought]


def _effects(sheet: battles.Sheet, players: Iterable[int]) -> list[EffectLine]:
    lines = dict.fromkeys(line for player in players for line in sheet.table_lines[player])
    return [EffectLine(line.name, line.text) for line in lines]


def _sheet(situation: Situation, number: int) -> BattleSheet:
    sheet = battles.sheet(situation, number)
    sides = [
        SheetSide(
            player=army.player.number,
            name=army.player.name,
            points=army.points,
            support=[SupportLine(*line) for line in army.support_lines],
            effects=_effects(sheet, [army.player.number]),
            story=sheet.stories[army.player.number],
        )
        for army in sheet.armies
    ]
    attacker, defender = sides or (
        SheetSide(
            seat or None,
            situation.names.party(party),
            0,
            [],
            _effects(sheet, seats_in(party)),
            sheet.stories.get(seat, ""),
        )
        for seat, party in zip(sheet.battle.sides, sheet.battle.parties, strict=False)
    )
    table = table_result(situation.campaign, number)
    state = battle_state(sheet.battle, situation.setup.options)
    from_table = table.result if table else None
    return BattleSheet(
        state,
        sheet.status,
        sheet.stakes,
        attacker,
        defender,
        from_table,
        sheet.stories,
        sheet.earnings,
        table.victory_points if table else None,
    )
