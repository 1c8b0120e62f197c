from dataclasses import dataclass

from campaigns.rules.game import Game


@dataclass(frozen=True)
class Standing:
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
        return seat.won
    land = sum(game.board.values[sector] for sector in game.realm(player))
    return land + seat.played * options.points_per_battle + seat.won * options.points_per_win


def standings(game: Game) -> list[Standing]:
    """Best first. A tie goes to battles won or, in a series, victory points, and is then shared."""
    score = {
        player: (points(game, player), seat.victory_points if game.options.series else seat.won)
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
                points=score[player][0],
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
