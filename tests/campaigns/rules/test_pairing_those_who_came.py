import pytest

from campaigns.rules import events, offers, pairing
from campaigns.rules.matching import propose
from tests.campaigns.rules.table import FOUR, A, B, C, D, Table, attack, refused

EVERYONE = [A, B, C, D]


def proposed(table, present=EVERYONE):
    played = [(b.turn, b.parties) for b in table.state.battles.values() if b.was_played]
    return propose(table.game, present, played)


def club(**settings):
    return Table(FOUR, play="open", recorded_games=True, dormant_after=0, **settings)


def test_neighbours_are_proposed_unless_they_met_lately():
    table = club()
    assert proposed(table) == ([(A, B), (C, D)], [])
    table.record(A, B)
    table.end_turn()
    assert (A, B) not in proposed(table).pairs


def test_team_mates_are_never_proposed_and_the_longest_wait_plays_first():
    table = club(teams=dict.fromkeys((A, B, C), "North"))
    table.record(A, "Sam")
    table.record(C, "Sam")
    assert proposed(table) == ([(B, D)], [A, C])


def test_of_an_odd_number_whoever_has_played_most_sits_out():
    table = club()
    table.record(B, D)
    assert proposed(table, [A, B, C]) == ([(A, C)], [B])


def test_two_who_are_engaged_with_each_other_stay_so():
    table = Table(FOUR)
    table.play(A, **attack(C, "15", "10"))
    assert proposed(table).pairs == [(A, C), (B, D)]
    with refused("engaged_together"):
        table.organise("pair", pairs=[[A, B], [C, D]])
    table.organise("pair", pairs=[[C, A], [B, D]])
    assert [(b.sides, b.status) for b in table.game.turn_battles()] == [
        ((A, C), "open"),
        ((B, D), "open"),
    ]


@pytest.mark.parametrize("play", ["in_turn", "sealed", "open"])
def test_pairing_makes_the_battles_and_uses_both_goes(play):
    table = Table(FOUR, play=play)
    table.organise("pair", pairs=[[B, A], [D, C]])
    first, second = table.game.turn_battles()
    assert (table.stage, first.sides, second.sides) == ((1, "combat"), (A, B), (C, D))
    assert (table.state.owners[first.source], table.state.owners[first.target]) == (A, B)


def test_two_attackers_whose_defenders_stayed_at_home_play_each_other():
    table = Table(FOUR)
    table.play(A, **attack(B, "13", "10"))
    table.play(C, **attack(D, "19", "17"))
    assert proposed(table, [A, C]).pairs == [(A, C)]
    assert [battle.id for battle in pairing.in_the_way(table.game, [(A, C)])] == [1, 2]
    table.organise("pair", pairs=[[A, C]])
    assert [battle.result for battle in table.game.turn_battles()] == ["void", "void", None]
    table.organise("rule", battle=3, result="draw", reason="Seen")
    assert (table.stage, table.happened(events.TurnMissed)) == ((2, "conquest"), [])


def test_a_defender_whose_battle_is_voided_in_conquest_has_their_go():
    table = Table(FOUR)
    table.play(A, **attack(B, "13", "10"))
    table.organise("pair", pairs=[[A, C]])
    assert table.progress.to_move == B


@pytest.mark.parametrize("play", ["in_turn", "sealed", "open"])
def test_pairing_brings_back_an_away_or_dormant_player(play):
    table = Table(FOUR, play=play)
    table.play(A, "away", turns=[1, 2])
    table.play(B, "withdraw")
    table.organise("pair", pairs=[[A, B]])
    assert (table.state.seats[A].away, table.state.seats[B].dormant) == ((2,), False)
    assert (table.last_battle.kind, offers.duties(table.game)[B]) == ("challenge", "report")


@pytest.mark.parametrize(("distant", "kind"), [("air_assault", "challenge"), ("off", "friendly")])
def test_strangers_fight_by_air_or_else_with_no_stake(distant, kind):
    table = Table(FOUR, distant_attacks=distant)
    table.organise("pair", pairs=[[A, D]])
    table.organise("rule", battle=1, result="attacker", reason="Seen")
    table.end_turn()
    assert (table.last_battle.kind, table.state.seats[A].won) == (kind, 1)
    assert len(table.realm(D)) == (2 if kind == "friendly" else 1)


@pytest.mark.parametrize(
    ("pairs", "code"),
    [
        ([[C, C]], "paired_twice"),
        ([[C, 9]], "unknown_player"),
        ([[C, D]], "team_mates_paired"),
        ([[A, C]], "has_fought"),
    ],
)
def test_pairs_that_cannot_be_made_are_refused(pairs, code):
    table = Table(FOUR, teams={C: "South", D: "South"})
    table.play(A, **attack(B, "13", "10"))
    table.play(A, "report", battle=1, result="draw")
    with refused(code):
        table.organise("pair", pairs=pairs)
