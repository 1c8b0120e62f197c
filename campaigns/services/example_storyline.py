"""A ready story in four seasons, and how it is fitted to a map."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.rules.options import Options
from campaigns.rules.storyline import Artefact, Season
from campaigns.selectors.loaded_maps import LoadedMap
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
    chapters = _chapters(places, bare, hidden, options.support_per_sector)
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
    places: list[str], bare: list[str], hidden: tuple[str, ...], support: int
) -> list[Season]:
    lantern = Artefact(
        _("The Surveyor’s Lantern"),
        places[0],
        _("After both armies have deployed, you may redeploy one unit."),
        points=1,
    )
    key = Artefact(
        _("The Warden’s Key"),
        places[len(places) // 2],
        _("Once in the battle, your warlord may re-roll one failed save."),
        support=support,
    )
    bell = Artefact(
        _("The Drowned Bell"),
        hidden[0] if hidden else places[-1],
        _("Once in the battle, one of your units passes a morale test without rolling."),
        points=2,
    )
    return [
        Season(
            _("The Falling Star"),
            _(
                "For three hundred years a weather engine hung above this world and kept its "
                "seasons in order. Last night it fell. Every army within a month’s march saw "
                "where the brightest piece came down, and none of them means to be second."
            ),
            artefacts=(lantern,),
        ),
        Season(
            _("The Ash Winter"),
            _(
                "The dust of the fall has closed over the sun. Roads freeze, convoys go missing, "
                "and sentries fire at shapes in the grey. A dying technician talks of a key that "
                "the engine’s last warden carried away on foot."
            ),
            _("Ashfall: in the first round, nothing can be targeted beyond 24 inches."),
            support_per_sector=support // 2,
            artefacts=(key,),
        ),
        Season(
            _("The Great Ebb"),
            _(
                "With nothing to govern them, the tides go out and stay out. Streets that nobody "
                "has walked since the first landing stand dripping in the light, and somewhere "
                "among them a bell has begun to ring."
            ),
            _("Mud: on a run or a charge, every unit moves one inch less."),
            artefacts=(bell,),
        ),
        Season(
            _("The Engine Wakes"),
            _(
                "The wreck has been mending itself all year, and now its heart is beating under "
                "the middle of the land. Whoever rules here when it rises will choose the "
                "weather for the next three centuries. Every reserve is called to the front."
            ),
            _("Last push: reserves may arrive one round earlier than usual."),
            support_per_sector=min(support * 2, 100_000),
            sites=dict.fromkeys(bare[:1], "power_source"),
        ),
    ]
