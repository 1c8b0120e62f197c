"""The bots' campaign lists. Every unit is invented."""

from msgspec.structs import replace

from campaigns.rules.moves import WriteList
from rosters.rules.lists import Allowance
from rosters.rules.models import Model

# Priced for a list of this size, and scaled to any other.
PRICED_FOR = Allowance(900, 18)

# Each profile with its number of copies. The first is the Commander.
Company = tuple[tuple[Model, int], ...]
LAMPLIGHTERS: Company = (
    (Model("Marshal Varr", 52, wip=15, traits=("lieutenant", "character", "cube")), 1),
    (Model("Beacon captain", 34, 1, wip=14, traits=("lieutenant", "cube")), 2),
    (Model("Signal weaver", 32, 0.5, availability=3, wip=14, traits=("hacker", "cube")), 3),
    (Model("Field surgeon", 26, availability=2, traits=("doctor",)), 2),
    (Model("Wick trimmer", 24, availability=2, traits=("engineer",)), 2),
    (Model("Dusk stalker", 38, 1, traits=("camouflage", "infiltration", "forward_observer")), 2),
    (Model("Bulwark", 54, 2, availability=3, traits=("heavy_infantry", "cube")), 3),
    (Model("Lighthouse walker", 96, 2, availability=1, traits=("tag",)), 1),
    (Model("Moth drone", 22, 0.5, wip=11, traits=("structure",)), 3),
    (Model("Lamplighter", 18, wip=12), 9),
)
CHORISTERS: Company = (
    (Model("Precentor Malachar", 58, wip=14, traits=("lieutenant", "character", "cube")), 1),
    (Model("Cantor", 32, 1, traits=("lieutenant",)), 2),
    (Model("Static psalmist", 30, 0.5, availability=3, traits=("hacker",)), 3),
    (Model("Ash sister", 22, traits=("paramedic",)), 3),
    (Model("Slag hound", 36, wip=12, traits=("regeneration",)), 4),
    (Model("Smoke walker", 36, 1, traits=("camouflage", "infiltration")), 2),
    (Model("Anvil bearer", 50, 2, availability=3, traits=("heavy_infantry",)), 3),
    (Model("Furnace idol", 104, 2, availability=1, traits=("remote_tag",)), 1),
    (Model("Chorister", 15, wip=12), 10),
)


def invented_list(player: int, allowance: Allowance) -> WriteList:
    company = LAMPLIGHTERS if player % 2 else CHORISTERS
    models = (_scaled(model, allowance) for model, copies in company for _ in range(copies))
    return WriteList(tuple(models), commander=1)


def _scaled(model: Model, allowance: Allowance) -> Model:
    halves = 2 * model.swc * min(allowance.swc, PRICED_FOR.swc) // PRICED_FOR.swc
    points = min(model.points * allowance.points // PRICED_FOR.points, 100_000)
    return replace(model, points=points, swc=halves / 2)
