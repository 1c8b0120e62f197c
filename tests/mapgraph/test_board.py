from mapgraph.board import Board
from mapgraph.native import Map, Sector

# Listed against the alphabet, to tell the map's order from a sort.
BOARD = Board(
    Map(
        sectors=[Sector("e", name="Ford", value=3), *map(Sector, "dcbaz")],
        borders=[("e", "d"), ("d", "c"), ("c", "b"), ("b", "a")],
    )
)


def test_a_border_works_both_ways():
    assert BOARD.neighbours("d") == {"e", "c"}
    assert BOARD.neighbours("z") == set()


def test_a_sector_is_worth_one_and_goes_by_its_id_unless_the_map_says_otherwise():
    assert (BOARD.names["e"], BOARD.values["e"]) == ("Ford", 3)
    assert (BOARD.names["d"], BOARD.values["d"]) == ("d", 1)


def test_around_gives_every_neighbour_of_a_set():
    assert BOARD.around(["e", "d"]) == {"e", "d", "c"}
    assert BOARD.around([]) == set()


def test_a_group_is_joined_only_through_the_sectors_given():
    assert BOARD.group("d", {"e", "b", "a"}) == ["e", "d"]


def test_groups_come_largest_first_and_then_in_the_maps_order():
    assert BOARD.groups({"z", "a", "b", "e"}) == [["b", "a"], ["e"], ["z"]]
    assert BOARD.groups([]) == []


def test_distances_leave_out_what_cannot_be_reached():
    assert BOARD.distances(["e", "a"]) == {"e": 0, "d": 1, "c": 2, "b": 1, "a": 0}
    assert BOARD.distances([]) == {}
