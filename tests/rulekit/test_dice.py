from collections import Counter

from rulekit.dice import Dice


def rolls(seed, name):
    return [Dice(seed).roll(6, name, turn) for turn in range(600)]


def test_asking_twice_re_rolls_nothing():
    assert rolls("seed", "roll_off") == rolls("seed", "roll_off")


def test_another_seed_or_name_gives_other_rolls():
    assert rolls("other", "roll_off") != rolls("seed", "roll_off") != rolls("seed", "other")


def test_every_face_comes_up_about_as_often():
    counts = Counter(rolls("seed", "roll_off"))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(70 < count < 130 for count in counts.values())


def test_the_parts_of_a_name_do_not_run_together():
    assert Dice("seed").roll(10**9, 1, 23) != Dice("seed").roll(10**9, 12, 3)


def test_a_shuffle_does_not_depend_on_the_order_given():
    dice, players = Dice("seed"), list(range(20))
    drawn = dice.shuffled(players, "order")
    assert drawn == dice.shuffled(reversed(players), "order")
    assert drawn != players == sorted(drawn)
