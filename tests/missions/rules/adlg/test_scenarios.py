import pytest

from tests.missions.rules.adlg.games import Game, begun


@pytest.mark.parametrize(("turn", "needed"), [(2, 6), (3, 5), (4, 4), (5, 3), (6, 2), (7, 2)])
def test_the_fog_lifts_more_easily_each_turn(turn, needed):
    game = begun("morning-fog").play_turn()
    while game.state.turn < turn:
        game.tap("roll_for_fog", game.state.active, die=1).tap("end_phase", game.state.active)
    assert not game.tap("roll_for_fog", "a", die=needed - 1).state.lifted
    assert game.tap("end_phase", "a").tap("roll_for_fog", "b", die=needed).state.lifted
    assert "already lifted" in game.tap("end_phase", "b").refusal("roll_for_fog", "a")


def test_the_fog_is_rolled_for_once_a_phase_from_turn_two():
    game = begun("morning-fog")
    assert "from turn 2" in game.refusal("roll_for_fog", "a")
    assert "Roll for the fog" in game.play_turn().refusal("end_phase", "a")
    assert "once" in game.tap("roll_for_fog", "a", die=1).refusal("roll_for_fog", "a")


def test_a_unit_lost_to_a_general_is_three_points():
    game = begun("valour-of-generals", 5).tap("unit_lost", "b").tap("lost_to_general", "b")
    assert (game.losses, game.ending[0]) == ((0, 5), "a")


def test_the_lesser_advance_takes_the_difference_provisionally():
    game = begun("offensive-bonus").tap("points_lost", "b", points=16)
    assert "end of each turn" in game.refusal("count_advance", "a")
    assert "count their advance" in game.play_turn().refusal("end_phase", "b")
    game.tap("count_advance", "a", in_half=13, in_zone=3)
    assert "counts once" in game.refusal("count_advance", "a")
    game.tap("count_advance", "b", in_half=2, in_zone=3)
    assert (game.ending, game.losses, game.state.turn) == (None, (0, 16), 2)
    game.play_turn().tap("count_advance", "a", in_zone=8).tap("count_advance", "b")
    assert game.ending[0] == "a"
    assert "losses of 16 and a provisional 4" in game.ending[1]


@pytest.mark.parametrize("slug", ["hold-the-village", "hold-the-water"])
def test_ending_a_phase_outside_the_objective_is_six_provisional_points(slug):
    game = begun(slug).tap("both_lose", a=13, b=19)
    game.tap("end_phase", "a", holds="no").tap("end_phase", "b", holds="yes")
    assert (game.ending, game.losses) == (None, (13, 19))
    assert "phase of Rome" in game.refusal("end_phase", "b", holds="no")
    game.tap("points_lost", "a").tap("end_phase", "a", holds="no")
    assert game.ending[0] == "b"
    assert "a provisional 6" in game.ending[1]


@pytest.mark.parametrize(("penalty", "losses"), [("eight", (8, 8)), ("eight_or_twelve", (8, 12))])
def test_a_camp_is_lost_once_at_the_umpires_price(penalty, losses):
    game = begun("seize-the-baggage", lost_camp=penalty)
    assert game.tap("camp_lost", "a").tap("camp_lost", "b", fortified=True).losses == losses
    assert "already lost" in game.refusal("camp_lost", "a")


def test_a_lost_camp_can_be_defeat():
    game = begun("seize-the-baggage", lost_camp="defeat").tap("camp_lost", "a")
    assert game.ending == ("b", "Rome lost the camp, and with it the battle.")


def test_killing_the_commander_wins_when_the_phase_ends():
    game = begun("hunt-the-general").tap("commander_killed", "b")
    assert game.ending is None
    assert "already fallen" in game.refusal("commander_killed", "b")
    assert "alive" in game.refusal("duel", command_a=1, command_b=1)
    assert game.tap("end_phase", "a").ending == ("a", "Carthage lost the commander-in-chief.")


def test_a_killer_beaten_in_the_same_phase_draws():
    dead, broken = (begun("hunt-the-general").tap("commander_killed", "b") for _ in range(2))
    assert dead.tap("commander_killed", "a").tap("end_phase", "a").ending[0] is None
    assert broken.tap("points_lost", "a", points=20).ending[0] is None


def test_a_duel_adds_command_values_and_a_typed_tie_kills_nobody():
    game = begun("hunt-the-general")
    assert game.tap("duel", command_a=2, command_b=0, die_a=3, die_b=5).state.fallen == ()
    assert game.tap("duel", command_a=2, command_b=0, die_a=3, die_b=4).state.fallen == ("b",)


def test_the_server_rolls_a_tied_duel_again():
    games = [begun("hunt-the-general", seed=str(seed)) for seed in range(30)]
    assert all(game.tap("duel", command_a=1, command_b=1).state.fallen for game in games)
    assert any("A tie: both roll again." in game.log for game in games)


def test_six_units_through_win_and_light_infantry_only_score():
    game = begun("breakthrough").tap("unit_out", "a", light=True).tap("general_out", "a", command=2)
    for _ in range(5):
        game.tap("unit_out", "a")
    assert (game.ending, game.losses) == (None, (0, 15))
    assert game.tap("unit_out", "a").ending == ("a", "Rome broke through with six units.")


def test_only_the_attacker_exits_and_has_four_baggage_elements():
    game = Game("breakthrough").muster().tap("attack", "b")
    assert "already been chosen" in game.refusal("attack", "a")
    assert "Only the attacker" in game.tap("begin", "b").refusal("unit_out", "a")
    for _ in range(4):
        game.tap("baggage_lost", "b")
    assert game.losses == (0, 8)
    assert "four baggage elements" in game.refusal("baggage_lost", "b")


def test_losing_six_veterans_is_defeat_and_there_is_no_seventh():
    game = begun("hunt-the-veterans", 30)
    for _ in range(6):
        game.tap("veteran_lost", "a")
    assert (game.losses, game.ending) == ((18, 0), ("b", "Rome lost all six veterans."))
    assert "all six" in game.refusal("veteran_lost", "a")
