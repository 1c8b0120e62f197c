"""Honours that score nothing: an organiser's titles, and the feats that the record shows."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from campaigns.rules import events
from campaigns.rules.game import Game
from campaigns.rules.moves import GiveTitle, TakeBackTitle
from campaigns.rules.state import Battle
from rulekit.refusal import Refusal

MOST_TITLES = 20


class Feat(Struct, frozen=True):
    """`players` are all those who reached `count`."""

    kind: Literal["most_games", "longest_run"]
    players: tuple[int, ...]
    count: int


def _as_held(game: Game, move: GiveTitle | TakeBackTitle) -> str | None:
    game.require_player(move.to)
    wanted = move.title.casefold().split()
    return next((t for t in game.seats[move.to].titles if t.casefold().split() == wanted), None)


def give(game: Game, move: GiveTitle) -> None:
    if same := _as_held(game, move):
        raise Refusal("title_held", name=same, player=move.to)
    title, titles = " ".join(move.title.split()), game.seats[move.to].titles
    if len(titles) >= MOST_TITLES:
        raise Refusal("too_many_titles", count=MOST_TITLES)
    game.set_seat(move.to, titles=(*titles, title))
    game.record(events.TitleGiven(move.to, title))


def take_back(game: Game, move: TakeBackTitle) -> None:
    if (title := _as_held(game, move)) is None:
        raise Refusal("title_not_held", name=move.title, player=move.to)
    game.set_seat(move.to, titles=tuple(t for t in game.seats[move.to].titles if t != title))
    game.record(events.TitleTakenBack(move.to, title))


def feats(game: Game, battles: Iterable[Battle]) -> list[Feat]:
    """Of all the campaign's battles. One that was not played neither extends nor ends a run."""
    run, longest = Counter[int](), Counter[int]()
    for battle in sorted(battles, key=lambda battle: (battle.turn, battle.id)):
        for player in battle.players if battle.was_played else ():
            run[player] = run[player] + 1 if player in battle.winners else 0
            longest[player] = max(longest[player], run[player])
    # Both sides of a series play every game.
    played = {} if game.options.series else {n: seat.played for n, seat in game.seats.items()}
    found = Feat("most_games", *_best(played)), Feat("longest_run", *_best(longest))
    return [feat for feat in found if feat.count]


def _best(counts: dict[int, int]) -> tuple[tuple[int, ...], int]:
    most = max(counts.values(), default=0)
    return tuple(sorted(player for player, count in counts.items() if count == most)), most
