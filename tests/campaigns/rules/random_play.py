"""Random campaigns and random moves. Everything follows from the `Random` that is passed."""

from datetime import timedelta

import msgspec

from campaigns.rules import bots, moves, offers
from campaigns.rules.options import Options
from campaigns.rules.schedule import read_schedule
from campaigns.services.specs import NewCampaign
from mapgraph.board import Board
from mapgraph.native import checked
from mapgraph.sites import Site
from tests.campaigns.rules.table import Table

CALENDAR = {
    "time_zone": "Europe/Paris",
    "first_conquest": "2027-01-06T20:00",
    "first_combat": "2027-01-10T22:00",
}
SCHEDULES = [
    {"conquest": "PT6H", "combat": "P1D"},
    {"conquest": "PT1S", "combat": "PT1S"},
    {**CALENDAR, "breaks": [{"first_day": "2027-01-12", "last_day": "2027-03-20"}]},
    {**CALENDAR, "first_conquest": "2027-01-10T02:30", "every_days": 1},
    None,
]
OPTIONS = {
    "seasons": [1, 2],
    "turns_per_season": [1, 2, 3],
    "auto_advance_seasons": [False, True],
    "points_per_battle": [0, 1],
    "draw_order": ["random", "listed"],
    "starting_bastion": [True, False],
    "go_clock": [True, False],
    "challenge_cancels_annexation": [False, True],
    "front_line": ["chain", "territory"],
    "support_cap": [None, 100],
    "underdog_points": [0, 25],
    "defender_captures": [True, False],
    "pair_everyone": [False, False, True],
    "dormant_after": [0, 1, 2, 3],
    "unplayed": ["void", "attacker", "defender", "roll_off"],
}


def random_campaign(rng, schedules=SCHEDULES):
    """The map is often as tight as the rules allow, and often in pieces."""
    players = rng.randint(2, 4)
    ids = [str(n) for n in range(players * 5 + rng.choice([0, 0, 1, 4]))]
    borders = [rng.sample(ids, 2) for _ in range(int(len(ids) * rng.choice([0, 0.3, 0.7, 1, 2.5])))]
    sites = [*Site, *[None] * 8]
    sectors = [{"id": id, "site": rng.choice(sites), "value": rng.randint(0, 2)} for id in ids]
    seats = [{"name": f"P{n}", "team": rng.choice(["", "North"])} for n in range(players)]
    if rng.random() < 0.4:
        free = rng.sample(ids, len(ids))
        for seat in seats:
            seat["sectors"] = [free.pop() for _ in range(rng.choice([0, 1, 1, 5]))]
    spec = {
        "name": "Random",
        "map": {"sectors": sectors, "borders": borders},
        "players": seats,
        "options": {name: rng.choice(values) for name, values in OPTIONS.items()},
        "schedule": rng.choice(schedules),
    }
    return msgspec.convert(spec, NewCampaign)


def random_table(rng, schedules=SCHEDULES):
    return table_for(random_campaign(rng, schedules), rng)


def table_for(spec, rng):
    return Table(
        [seat.sectors for seat in spec.players],
        board=Board(checked(spec.map)),
        sites={sector.id: sector.site for sector in spec.map.sectors if sector.site},
        teams={number: seat.team for number, seat in enumerate(spec.players, start=1)},
        schedule=read_schedule(spec.schedule, spec.options.play == "open"),
        seed=str(rng.random()),
        story=random_story([sector.id for sector in spec.map.sectors], rng),
        **{name: getattr(spec.options, name) for name in Options.__struct_fields__},
    )


def random_story(sectors, rng):
    return [
        {
            "support_per_sector": rng.choice([None, 10]),
            "sites": {rng.choice(sectors): rng.choice(list(Site))},
            "artefacts": [
                {"name": "Crown", "sector": sector, "support": 30, "points": 2}
                for sector in rng.sample(sectors, 3)
            ],
        }
        for _ in range(rng.randint(0, 2))
    ]


def random_wait(game, rng):
    """Mostly no time at all; else up to the next deadline, or well past it."""
    wake_at = game.clock.wake_at
    if wake_at is None or rng.random() < 0.85:
        return game.now
    return wake_at + timedelta(days=rng.choice([0, 0, 0, 9]))


def random_move(game, rng):
    """Often a move that is owed, so that the campaign gets on; else anything, legal or not."""
    dormant = [player for player, seat in game.seats.items() if seat.dormant]
    if dormant and rng.random() < (0.6 if game.clock.short_handed else 0.05):
        return moves.Return(player=rng.choice(dormant))
    if game.clock.paused_at and rng.random() < 0.5:
        return moves.Resume()
    if game.progress.phase == "season_break" and rng.random() < 0.5:
        return moves.AdvanceSeason()
    if (duties := offers.duties(game)) and rng.random() < 0.45:
        return bots.choose(game, rng.choice(sorted(duties)), rng)
    battle = rng.choice([b.id for b in game.turn_battles()] or [1])
    result = rng.choice(["attacker", "defender", "draw"])
    if game.board.sectors and rng.random() < 0.12:
        return _correction(game, rng)
    if rng.random() < 0.12:
        return rng.choice(
            [
                moves.ClosePhase(),
                moves.Pause(),
                moves.SetDeadline(game.now + timedelta(hours=rng.choice([-1, 1, 200]))),
                moves.Rule(battle, rng.choice([result, "void"]), "Seen"),
                moves.Finish() if rng.random() < 0.2 else moves.Start(),
            ]
        )
    player = rng.choice(list(game.seats))
    move = rng.choice(
        [
            _action(game, player, rng),
            _action(game, player, rng),
            moves.Plan(tuple(_action(game, player, rng) for _ in range(rng.randint(0, 4)))),
            moves.SetLastingChoice(rng.choice(["pass", "alert", "annex"])),
            moves.Report(battle, result, forfeit=rng.random() < 0.3),
            moves.Dispute(battle, "Not so"),
            moves.Dispute(battle, "Not so"),
            moves.WithdrawReport(battle),
            moves.CarryOver(battle),
            moves.CarryOver(battle, agree=rng.random() < 0.7),
            rng.choice([moves.Away(), moves.Away((2, 3)), moves.Withdraw(), moves.Return()]),
        ]
    )
    return msgspec.structs.replace(move, player=player)


def _correction(game, rng):
    player, (sector, other) = rng.choice(list(game.seats)), rng.choices(game.board.sectors, k=2)
    name = rng.choice(list(OPTIONS))
    options = msgspec.structs.replace(game.base_options, **{name: rng.choice(OPTIONS[name])})
    ruling = moves.Rule(
        rng.randint(1, game.progress.battles_declared or 1),
        rng.choice(["attacker", "defender", "draw", "void"]),
        "Seen",
        forfeit=rng.random() < 0.3,
        if_changed_hands=rng.choice([None, "keep", "transfer"]),
    )
    return rng.choice(
        [
            moves.Reassign(sector, "Misdrawn", rng.choice([player, None])),
            moves.SetSite(sector, "Misdrawn", rng.choice([*Site, None])),
            moves.SetBorder((sector, other), rng.random() < 0.5, "Misdrawn"),
            moves.Award(player, rng.randint(-2, 2), "Painting"),
            moves.SetOptions(options, "Agreed"),
            *[ruling] * 3,
        ]
    )


def _action(game, player, rng):
    if (allies := offers.allies_to_aid(game, player)) and rng.random() < 0.7:
        return moves.Aid(rng.choice(allies))
    targets, anywhere = offers.targets(game, player), game.board.sectors
    if (sectors := targets.annex + targets.ground + targets.air) and rng.random() < 0.7:
        return rng.choice(offers.actions_on(game, player, rng.choice(sectors)))
    landing = moves.Deploy(tuple(rng.sample(anywhere, rng.randint(1, 3))))
    return rng.choice(
        [
            moves.Alert(),
            moves.Pass(),
            moves.Annex(rng.choice(anywhere)),
            landing,
            moves.Aid(rng.choice(list(game.seats))),
        ]
    )
