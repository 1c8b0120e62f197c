"""How the ready story in four seasons is fitted to a map."""

from collections.abc import Collection

from msgspec.structs import replace

from campaigns.rules.options import Options
from campaigns.rules.storyline import Artefact, Season
from campaigns.selectors.loaded_maps import LoadedMap
from campaigns.wording.example_tales import TALES
from mapgraph.board import Board

MOST_HIDDEN = 3
# Which of the four a shorter campaign gets.
ABRIDGED = {1: [0], 2: [0, 3], 3: [0, 2, 3]}


def outskirts(board: Board, held: Collection[str], spare: int) -> tuple[str, ...]:
    """A few neighbours at the map's edge that it can do without, and stay in one piece."""
    chosen: list[str] = []
    parts, far_first = len(board.groups(board.sectors)), _from_the_middle(board)[::-1]
    while len(chosen) < min(spare, MOST_HIDDEN):
        near = (board.around(chosen) if chosen else set(far_first)) - {*held, *chosen}
        for sector in (s for s in far_first if s in near):
            if len(board.groups(set(board.sectors) - {sector, *chosen})) <= parts:
                chosen.append(sector)
                break
        else:
            break
    return tuple(board.ordered(chosen))


def example_storyline(
    whole: LoadedMap,
    options: Options,
    hidden: tuple[str, ...],
    opened: int = 0,
    built_on: Collection[str] = (),
) -> list[Season]:
    """One for each season. In a campaign of more than four, the last chapter waits for the end."""
    places = [sector for sector in _from_the_middle(whole.board) if sector not in hidden]
    bare = [sector for sector in places if sector not in whole.sites and sector not in built_on]
    chapters = _chapters(places, bare, hidden, options)
    count = options.seasons
    if count in ABRIDGED:
        story = [chapters[index] for index in ABRIDGED[count]]
    else:
        story = [*chapters[:3], *[Season()] * (count - 4), chapters[3]]
    if count > 1:
        ebb = max(1 if count < 4 else 2, opened)
        story[ebb] = replace(story[ebb], reveal=hidden)
    return story


def _from_the_middle(board: Board) -> list[str]:
    """The middle is halfway between two sectors that are far apart."""
    mainland = board.groups(board.sectors)[0]
    one_end = max(mainland, key=board.distances(mainland[:1]).__getitem__)
    out = board.distances([one_end])
    back = board.distances([max(mainland, key=out.__getitem__)])
    middle = min(mainland, key=lambda s: (max(out[s], back[s]), -len(board.neighbours(s))))
    steps = board.distances([middle])
    return sorted(board.sectors, key=lambda sector: steps.get(sector, len(steps)))


def _chapters(
    places: list[str], bare: list[str], hidden: tuple[str, ...], options: Options
) -> list[Season]:
    tale, support = TALES[options.setting], options.support_per_sector
    lying_in = (places[0], places[len(places) // 2], hidden[0] if hidden else places[-1])
    first, second, third = (
        Artefact(str(name), sector, str(rule))
        for (name, rule), sector in zip(tale.artefacts, lying_in, strict=True)
    )
    race, winter, new_land, last_push = (
        Season(str(c.title), str(c.story), str(c.rule)) for c in tale.chapters
    )
    return [
        replace(race, artefacts=(replace(first, points=1),)),
        replace(
            winter, support_per_sector=support // 2, artefacts=(replace(second, support=support),)
        ),
        replace(new_land, artefacts=(replace(third, points=2),)),
        replace(
            last_push,
            support_per_sector=min(support * 2, 100_000),
            sites=dict.fromkeys(bare[:1], "power_source"),
        ),
    ]
