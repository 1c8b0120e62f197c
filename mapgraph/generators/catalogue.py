from collections.abc import Callable

from mapgraph.generators.continent import continent_map
from mapgraph.generators.hexes import hex_map
from mapgraph.native import Map

# Each takes the number of players and a seed.
GENERATORS: dict[str, Callable[[int, int], Map]] = {"continent": continent_map, "hexes": hex_map}
