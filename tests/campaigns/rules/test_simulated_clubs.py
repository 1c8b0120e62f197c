import msgspec
import pytest
from msgspec.structs import replace

from campaigns.rules import simulation
from campaigns.rules.options import PRESETS, Options
from campaigns.rules.simulation import Run, Tally, Trial
from campaigns.rules.simulation.strategies import STRATEGIES
from campaigns.rules.simulation.trial import with_teams
from mapgraph.board import Board
from mapgraph.generators.catalogue import GENERATORS

BOARD = Board(GENERATORS["hexes"](6, 1))
TURNS = 4


def boards(hidden):
    return BOARD


def trial(preset, players=6, attendance=1, strategies=(), **changes):
    options = replace(PRESETS[preset], **{"seasons": 1, "turns_per_season": TURNS, **changes})
    return Trial(options, with_teams(options, [""] * players), {}, 1, (), attendance, strategies)


def found(tried, runs=1):
    return simulation.findings(tried, [simulation.play_out(tried, boards, n) for n in range(runs)])


def fared(tried):
    return {row.strategy: row for row in found(tried).strategies}


def states(tried):
    run = simulation.begin(tried, boards, 0)
    while not run.is_over:
        run = simulation.step(tried, boards, run)
        yield run.state


@pytest.mark.parametrize("land", ["players", "teams"])
@pytest.mark.parametrize("play", ["in_turn", "sealed", "open"])
def test_every_way_of_playing_goes_the_same_when_stored_after_each_move(play, land):
    tried = trial("club_night", attendance=0.7, strategies=STRATEGIES, play=play, land=land)
    run = simulation.begin(tried, boards, 0)
    while not run.is_over:
        stored = msgspec.json.encode(simulation.step(tried, boards, run))
        run = msgspec.convert(msgspec.json.decode(stored), Run, str_keys=True)
    assert run.tally == simulation.play_out(tried, boards, 0)
    assert run.tally.winners and run.tally.got_a_game
    assert (run.tally.longest_wait is None) == (play == "open")


@pytest.mark.parametrize("preset", ["club_night", "challenge_season"])
def test_all_who_came_play_but_the_odd_one(preset):
    figures = found(trial(preset, attendance=0.7), runs=2)
    assert 0 < figures.odd_one_out == pytest.approx(1 - figures.got_a_game)


def test_without_recorded_games_some_who_came_have_no_game():
    figures = found(trial("club_season", attendance=0.7), runs=2)
    assert figures.got_a_game + figures.odd_one_out < 0.9


def test_two_players_repeat_every_pairing_and_six_none():
    assert found(trial("club_night", players=2)).repeated_pairings == 1
    assert found(trial("club_night")).repeated_pairings == 0


def test_two_attackers_take_turns_to_go_under_longest_wait():
    raiders = trial("challenge_season", players=2, strategies=("air_raider",) * 2)
    assert found(raiders).longest_wait == 1
    annexers = trial("challenge_season", players=2, strategies=("annexer",) * 2)
    assert found(annexers).longest_wait == 0


@pytest.mark.parametrize("recorded_games", [True, False])
def test_the_keen_play_three_games_a_turn_and_a_no_show_none(recorded_games):
    rows = fared(trial("club_night", strategies=STRATEGIES, recorded_games=recorded_games))
    assert (rows["keen"].games, rows["no_show"].games) == (3 * TURNS, 0)


@pytest.mark.parametrize("preset", ["club_night", "challenge_season", "team_war"])
def test_a_presets_keen_player_scores_no_more_games_than_one_who_comes_each_turn(preset):
    *_, last = states(trial(preset, strategies=("keen",)))
    keen = max(last.seats.values(), key=lambda seat: seat.played)
    assert (keen.played, keen.played - keen.unscored_played) == (3 * TURNS, TURNS)


def test_raiders_go_by_air_where_land_attackers_do_not():
    def by_air(strategy):
        played = states(trial("club_season", strategies=(strategy,) * 6))
        return len({n for state in played for n, b in state.battles.items() if b.is_air_assault})

    assert by_air("land_attacker") == 0 < by_air("air_raider")


def test_a_club_that_pauses_for_want_of_players_still_finishes():
    tried = trial("club_night", players=3, attendance=0.1, dormant_after=1)
    assert any(state.clock.short_handed for state in states(tried))


def test_a_team_leads_and_wins_as_one():
    tried = Trial(Options(victor="team"), ("N", "S", "N", "S"), {}, 1)
    order = (1, 2, 3, 4)
    tallies = [Tally(order, (1, 3), early_leaders=(1, 3)), Tally(order, order, early_leaders=order)]
    figures = simulation.findings(tried, tallies)
    assert figures.wins_by_team == {"N": 0.75, "S": 0.25}
    assert (figures.early_led, figures.early_leader_wins) == (1, 1)


def test_teams_are_made_up_only_where_they_are_needed():
    assert with_teams(Options(), ["", "A"]) == ("", "A")
    assert with_teams(Options(victor="team"), ["", "A"]) == ("", "A")
    assert with_teams(Options(victor="team"), ["", ""]) == ("A", "B")
    assert with_teams(PRESETS["team_war"], ["A", "A", "", "", ""]) == ("A", "A", "B", "B", "A")
