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


class TeamStanding(NamedTuple):
    rank: int
    name: str
    members: tuple[int, ...]
    points: int
    sectors: frozenset[str]


def points(game: Game, player: int) -> int:
    seat, options = game.seats[player], game.options
    if options.series:
        return seat.won + seat.awarded
    land = sum(map(game.board.values.__getitem__, game.holdings(player)))
    land += sum(kind.points for kind in game.kinds_in(game.holdings(player)))
    extras = seat.awarded + sum(artefact.points for artefact in seasons.carried_by(game, player))
    games = (seat.played - seat.unscored_played) * options.points_per_battle
    return land + extras + games + scored_wins(game, player) * options.points_per_win


def scored_wins(game: Game, player: int) -> int:
    return game.seats[player].won - game.seats[player].unscored_won


def standings(game: Game) -> list[Standing]:
    """Dormant players last. A tie goes to wins or, in a series, victory points, or is shared."""
    score = {
        player: (
            not seat.dormant,
            points(game, player),
            seat.victory_points if game.options.series else scored_wins(game, player),
        )
        for player, seat in game.seats.items()
    }
    disputes = [p for b in game.battles.values() if b.status == "disputed" for p in b.players]
    table: list[Standing] = []
    for place, player in enumerate(sorted(score, key=score.__getitem__, reverse=True), start=1):
        level = table and score[table[-1].player] == score[player]
        seat = game.seats[player]
        table.append(
            Standing(
                rank=table[-1].rank if level else place,
                player=player,
                points=score[player][1],
                sectors=len(game.holdings(player)),
                played=seat.played,
                won=seat.won,
                victory_points=seat.victory_points,
                disputed=disputes.count(player),
            )
        )
    return table


def leaders(game: Game) -> tuple[int, ...]:
    if game.options.teams_win:
        return tuple(
            sorted(p for team in ranked_sides(game) if team.rank == 1 for p in team.members)
        )
    return tuple(row.player for row in standings(game) if row.rank == 1)


def winning_teams(game: Game) -> tuple[str, ...]:
    """None where players win alone, or where a player with no team is among the winners."""
    best = (
        [team.name for team in ranked_sides(game) if team.rank == 1]
        if game.options.teams_win
        else []
    )
    return tuple(best) if all(best) else ()


def team_table(game: Game) -> list[TeamStanding]:
    return [team for team in ranked_sides(game) if team.name]


def ranked_sides(game: Game) -> list[TeamStanding]:
    """The teams, ranked as players are. A player with no team is one, with no name."""
    members: dict[object, list[int]] = {}
    for player, seat in game.seats.items():
        members.setdefault(seat.team or player, []).append(player)
    scores = [
        (
            any(not game.seats[player].dormant for player in team),
            sum(points(game, player) for player in team),
            sum(scored_wins(game, player) for player in team),
        )
        for team in members.values()
    ]
    table = [
        TeamStanding(
            rank=1 + sum(other > score for other in scores),
            name=game.seats[team[0]].team,
            members=tuple(team),
            points=score[1],
            sectors=frozenset(sector for player in team for sector in game.holdings(player)),
        )
        for team, score in zip(members.values(), scores, strict=True)
    ]
    return sorted(table, key=lambda team: (team.rank, team.name))


def team_standings(game: Game) -> list[tuple[str, int]]:
    """Each team and its players' points together, best first."""
    totals = ((team.name, team.points) for team in team_table(game))
    return sorted(totals, key=lambda team: (-team[1], team[0]))
