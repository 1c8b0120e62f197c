import pytest

from rulekit.refusal import Refusal
from tests.campaigns.services.records import every_row
from tests.factories import Club, case

NUMBERS = {"A": 1, "B": 2, "C": 3}
NAMES = {number: name for name, number in NUMBERS.items()}
CODES = {
    "not B's go": "not_your_go",
    "not connected": "not_connected",
    "10 is taken": "sector_taken",
    "24 touches only the other new sector": "not_next_to_first_pick",
    "4 and 13 are not adjacent": "not_adjacent",
    "no air assault across a shared border": "stake_needed",
    "B is engaged": "engaged",
    "A is engaged": "opponent_engaged",
    "a report is confirmed by the other side": "own_report",
    "24 is not next to A": "not_next_to_realm",
}


def make(club, move):
    fields = dict(move)
    kind, name = fields.pop("type"), fields.pop("player", None)
    if "opponent" in fields:
        fields["opponent"] = NUMBERS[fields["opponent"]]
    if kind in ("report", "confirm"):
        [fields["battle"]] = club.situation.state.battles
    return club.play(name, kind, **fields) if name else club.organise(kind, **fields)


def seen(club, players):
    game = club.situation.game
    return {
        "phase": game.progress.phase,
        "turn": game.progress.turn,
        "to_move": NAMES.get(game.progress.to_move),
        "order": [NAMES[player] for player in game.progress.order],
        "sectors": {name: game.board.ordered(game.realm(NUMBERS[name])) for name in players},
        "support": [
            side.total
            for battle in game.turn_battles()
            for side in (battle.support.attacker, battle.support.defender)
        ],
    }


def test_the_sources_example_game_plays_out_move_by_move(db):
    club = Club({name: [] for name in NUMBERS}, start=False)
    for step in case("example-game"):
        if "refused" in step:
            before = every_row()
            with pytest.raises(Refusal) as caught:
                make(club, step["move"])
            assert (caught.value.code, every_row()) == (CODES[step["refused"]], before)
        else:
            make(club, step["move"])
        expected = step.get("expect", {})
        found = seen(club, expected.get("sectors", {}))
        assert {field: found[field] for field in expected} == expected, step
