from typing import NamedTuple

from campaigns.rules import seasons
from campaigns.rules.game import Game


class Standing(NamedTuple):
    rank: int
    player: int
    points: int
    sectors: int
    played: int
    won: int
    victory_points: int
    disputed: int


def points(game: Game, player: int) -> int:
    seat, options = game.seats[player], game.options
    if options.series:
        return seat.won + seat.awarded
    land = sum(map(game.board.values.__getitem__, game.realm(player)))
    extras = seat.awarded + sum(artefact.points for artefact in seasons.carried_by(game, player))
    return (
        land + extras + seat.played * options.points_per_battle + seat.won * options.points_per_win
    )


def standings(game: Game) -> list[Standing]:
    """Dormant players last. A tie goes to wins or, in a series, victory points, or is shared."""
    score = {
        player: (
            not seat.dormant,
            points(game, player),
            seat.victory_points if game.options.series else seat.won,
        )
        for player, seat in game.seats.items()
    }
    disputes = [p for b in game.battles.values() if b.status == "disputed" for p in b.sides]
    table: list[Standing] = []
    for place, player in enumerate(sorted(score, key=score.__getitem__, reverse=True), start=1):
        level = table and score[table[-1].player] == score[player]
        seat = game.seats[player]
        table.append(
            Standing(
                rank=table[-1].rank if level else place,
                player=player,
                points=score[player][1],
                sectors=len(game.realm(player)),
                played=seat.played,
                won=seat.won,
                victory_points=seat.victory_points,
                disputed=disputes.count(player),
            )
        )
    return table


def leaders(game: Game) -> tuple[int, ...]:
    return tuple(row.player for row in standings(game) if row.rank == 1)


def team_standings(game: Game) -> list[tuple[str, int]]:
    """Each team and its players' points together, best first."""
    totals: dict[str, int] = {}
    for player, seat in game.seats.items():
        if seat.team:
            totals[seat.team] = totals.get(seat.team, 0) + points(game, player)
    return sorted(totals.items(), key=lambda team: (-team[1], team[0]))
