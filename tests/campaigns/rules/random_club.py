"""Random campaigns and moves for every way of playing, on top of `random_play`."""

from itertools import product
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from campaigns.rules import bots, claims, moves, offers
from campaigns.rules.options import EXCLUDED_BY_PLAY, Claims, Options, checked
from tests.campaigns.rules.random_play import SCHEDULES, random_campaign, random_move

OPTIONS = {
    "order_of_play": ["smallest_first", "longest_wait"],
    "recorded_games": [True, True, True, False],
    "land_games_per_turn": [None, 1, 2],
    "scored_games_per_turn": [None, 1, 2],
    "distant_attacks": ["air_assault", "last_resort", "off"],
    "victor": ["player", "team"],
}


class Kind(NamedTuple):
    play: str
    land: str
    claims: bool

    def __str__(self):
        return f"{self.play}-{self.land}{'-claims' * self.claims}"


KINDS = [
    Kind(*kind)
    for kind in product(("in_turn", "sealed", "open"), ("players", "teams"), (False, True))
]


def club_campaign(rng, kind, schedules=SCHEDULES):
    spec = random_campaign(rng, schedules)
    while kind.land == "teams" and len(spec.players) < 3:
        spec = random_campaign(rng, schedules)
    if kind.land == "teams":
        seats = [replace(s, team=("North", "South")[n % 2]) for n, s in enumerate(spec.players)]
        spec = replace(spec, players=seats)
    options = {name: rng.choice(values) for name, values in OPTIONS.items()}
    options |= {name: getattr(Options(), name) for name in EXCLUDED_BY_PLAY.get(kind.play, ())}
    if kind.claims:
        options["claims"] = Claims(*(rng.randint(least, 2) for least in (0, 1, 0, 0)))
    options = replace(spec.options, play=kind.play, land=kind.land, turns_per_season=3, **options)
    return replace(spec, options=checked(options))


def club_move(game, rng):
    """Half the time a move of club play, legal or not."""
    if rng.random() < 0.5 or game.progress.phase == "deployment":
        return random_move(game, rng)
    player = rng.choice(list(game.seats))
    if (land := list(claims.claimable(game, player))) and rng.random() < 0.4:
        held = [sector for sector in land if sector in game.owners]
        return moves.ClaimSector(rng.choice(held or land), player=player)
    battle = rng.choice([battle.id for battle in game.undecided()] or [1])
    any_battle = rng.randint(1, game.progress.battles_declared or 1)
    said = {"winner": rng.choice([None, 0, 0, 1, 1, 2]), "major": rng.random() < 0.3}
    conflict = rng.choice([None, "keep", "transfer"])
    seats = rng.sample(list(game.seats), len(game.seats))
    return rng.choice(
        [
            _record(game, rng),
            _record(game, rng),
            _attack(game, player, rng),
            _attack(game, player, rng),
            moves.Pair(tuple(zip(seats[::2], seats[1::2], strict=False))[: rng.randint(1, 2)]),
            moves.Report(battle, player=player, victory_points=(3, 1), **said),
            moves.Confirm(battle, player=player),
            moves.Dispute(battle, "Not so", player=player),
            moves.CallOff(battle, player=player),
            moves.WithdrawReport(battle, player=player),
            moves.ClaimSector(rng.choice(game.board.sectors), player=player),
            moves.Rule(any_battle, reason="Seen", if_changed_hands=conflict, **said),
        ]
    )


def _attack(game, player, rng):
    """In sealed play, everyone wants the same few sectors."""
    if game.options.play == "sealed":
        wanted = offers.targets(game, player).annex[:3]
        return moves.Plan(tuple(map(moves.Annex, wanted)), player=player)
    return bots.challenge(game, player, rng) or moves.Pass(player=player)


def _record(game, rng):
    people = rng.sample([*game.seats, "Guest"], rng.randint(2, len(game.seats) + 1))
    count = min(rng.choice([2, 2, 3]), len(people))
    move = {
        "type": "record_game",
        "sides": [people[side::count] for side in range(count)],
        "winner": rng.choice([None, *range(count)]),
        "major": rng.random() < 0.3,
        "victory_points": rng.choice([None, list(range(count))]),
        "player": rng.choice([None, *(person for person in people if person != "Guest")]),
    }
    return msgspec.convert(move, moves.Move)
