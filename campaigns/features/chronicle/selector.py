"""A campaign's story so far: its seasons, turns and battles. All of it is public."""

from itertools import groupby

from msgspec import Struct

from campaigns.features.chronicle.history import BEFORE_PLAY, Moment, frames
from campaigns.features.photos.selector import BattlePhoto, photos_of
from campaigns.models import Challenge
from campaigns.rules.state import Battle
from campaigns.selectors.situation import Situation, from_row
from campaigns.selectors.state import BattleState, battle_state
from campaigns.wording.battles import word_status, word_title


class SideStory(Struct, frozen=True):
    player: int
    story: str


class Tale(Struct, frozen=True):
    """A battle, with what its two sides told and showed of it."""

    battle: BattleState
    title: str
    outcome: str
    stories: list[SideStory]
    photos: list[BattlePhoto]


class ChronicleTurn(Struct, frozen=True):
    turn: int
    battles: list[Tale]


class Chapter(Struct, frozen=True):
    season: int
    title: str
    story: str
    turns: list[ChronicleTurn]


class PastPosition(Struct, frozen=True):
    """`points` are by player, and `owners` by sector."""

    moment: Moment
    turn: int
    points: dict[int, int]
    owners: dict[str, int]


class Chronicle(Struct, frozen=True):
    """`positions` are oldest first, and the last is the present."""

    seasons: list[Chapter]
    positions: list[PastPosition]


def chronicle(situation: Situation) -> Chronicle:
    positions = [PastPosition(f.moment, f.turn, f.points, f.owners) for f in frames(situation)]
    return Chronicle(chapters(situation, photos_of(situation.campaign)), positions)


def tales(situation: Situation, photos: list[BattlePhoto]) -> list[Tale]:
    fought = situation.campaign.challenges.exclude(settled_by__in=("call_off", "pairing"))
    return [_tale(situation, row, photos) for row in fought]


def chapters(situation: Situation, photos: list[BattlePhoto]) -> list[Chapter]:
    """Only as far as the turn being played, so seasons to come stay secret."""
    game = situation.game
    if game.progress.phase in BEFORE_PLAY:
        return []
    told = tales(situation, photos)
    history = frames(situation)
    turns = range(history[0].turn, history[-1].turn + 1)
    return [
        Chapter(
            season=season,
            title=game.season_written(season).title,
            story=game.season_written(season).story,
            turns=[ChronicleTurn(n, [t for t in told if t.battle.turn == n]) for n in numbers],
        )
        for season, numbers in groupby(turns, game.options.season_of)
    ]


def _tale(situation: Situation, row: Challenge, photos: list[BattlePhoto]) -> Tale:
    battle = from_row(row, Battle)
    return Tale(
        battle=battle_state(battle, situation.setup.options),
        title=word_title(battle, situation.names),
        outcome=word_status(battle, situation.names),
        stories=[SideStory(player, story) for player, story in row.stories.items() if story],
        photos=[photo for photo in photos if photo.battle == battle.id],
    )
