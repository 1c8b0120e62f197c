"""How much each free sector appeals to a player who is looking for a foothold."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from campaigns.rules.game import Game

# A rival this many borders away is as good as none.
FAR = 4
CROWD = 500

# How far the nearest rival is, then how many sectors within two borders are free.
Appeal = tuple[int, int]


class Prospects:
    """The free sectors, shelved by appeal. A pick changes only the shelves of those near it."""

    def __init__(self, game: Game) -> None:
        self._game = game
        free = set(game.free_sectors())
        self._room = {sector: len(self._within_two(sector) & free) for sector in free}
        # For each free sector, the two nearest realms: its holders do not count as rivals.
        self._nearest: dict[str, dict[int, int]] = {sector: {} for sector in free}
        # By the realm that is looking, or None for what any realm would see at the least.
        self._shelves: dict[int | None, dict[Appeal, set[str]]] = defaultdict(dict)
        for realm, sectors in {self._realm_of(n): game.realm(n) for n in game.seats}.items():
            for sector, steps in self._near(sectors).items():
                self._note(sector, realm, steps)
        for sector in free:
            self._shelve(sector)

    @property
    def free(self) -> Collection[str]:
        return self._room.keys()

    def best_of(self, player: int, sectors: Collection[str]) -> str | None:
        """Of these free sectors, one with the greatest appeal, by lot."""
        drawn, realm = self._shuffled(sectors, player), self._realm_of(player)
        return max(drawn, key=lambda sector: self._appeal(sector, realm), default=None)

    def best(self, player: int, allows: Callable[[str], bool]) -> str | None:
        """The same, of every free sector that is allowed."""
        general, own = self._shelves[None], self._shelves[self._realm_of(player)]
        for appeal in sorted(general.keys() | own.keys(), reverse=True):
            drawn = self._drawn(general.get(appeal, set()), own.get(appeal, set()), player)
            if found := next(filter(allows, drawn), None):
                return found
        return None

    def _drawn(self, some: set[str], others: set[str], player: int) -> Iterator[str]:
        """Both sets by lot. Among a crowd, pins in the map find one sooner than a shuffle."""
        game, sectors = self._game, self._game.board.sectors
        for pin in range(len(sectors) if len(some) + len(others) > CROWD else 0):
            roll = game.dice.roll(len(sectors), "pin", game.progress.turn, player, pin)
            if (sector := sectors[roll - 1]) in some or sector in others:
                yield sector
        yield from self._shuffled(some | others, player)

    def _shuffled(self, sectors: Collection[str], player: int) -> list[str]:
        return self._game.dice.shuffled(sectors, "pick", self._game.progress.turn, player)

    def take(self, sectors: Collection[str], player: int) -> None:
        """To be told of every pick, for as long as it is kept."""
        for sector in sectors:
            self._unshelve(sector)
            del self._room[sector], self._nearest[sector]
        near, realm = self._near(sectors), self._realm_of(player)
        for sector, steps in near.items():
            self._unshelve(sector)
            self._note(sector, realm, steps)
        for taken in sectors:
            for sector in self._within_two(taken) & near.keys():
                self._room[sector] -= 1
        for sector in near:
            self._shelve(sector)

    def _realm_of(self, player: int) -> int:
        return id(self._game.realm(player))

    def _within_two(self, sector: str) -> set[str]:
        board = self._game.board
        return board.around(board.neighbours(sector) | {sector})

    def _near(self, sectors: Collection[str]) -> dict[str, int]:
        """How many borders away each free sector is, short of `FAR`."""
        seen, ring, found = set(sectors), set(sectors), dict[str, int]()
        for steps in range(1, FAR):
            ring = self._game.board.around(ring) - seen
            seen |= ring
            found |= {sector: steps for sector in ring if sector in self._room}
        return found

    def _note(self, sector: str, realm: int, steps: int) -> None:
        nearest = self._nearest[sector]
        nearest[realm] = min(steps, nearest.get(realm, FAR))
        if len(nearest) > 2:
            del nearest[max(nearest, key=nearest.__getitem__)]

    def _appeal(self, sector: str, realm: int | None) -> Appeal:
        rivals = [steps for other, steps in self._nearest[sector].items() if other != realm]
        return min(rivals, default=FAR), self._room[sector]

    def _places(self, sector: str) -> list[tuple[dict[Appeal, set[str]], Appeal]]:
        nearest, general = self._nearest[sector], self._appeal(sector, None)
        places = [(self._shelves[None], general)]
        realm = min(nearest, key=nearest.__getitem__, default=None)
        if (own := self._appeal(sector, realm)) != general:
            places.append((self._shelves[realm], own))
        return places

    def _shelve(self, sector: str) -> None:
        for shelf, appeal in self._places(sector):
            shelf.setdefault(appeal, set()).add(sector)

    def _unshelve(self, sector: str) -> None:
        for shelf, appeal in self._places(sector):
            shelf[appeal].remove(sector)
            if not shelf[appeal]:
                del shelf[appeal]
