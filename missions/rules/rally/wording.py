"""The rally's words, shared by the tracker and the printed aid."""

from missions.rules.rally.course import MOVES, Melee, RallyTurn
from rulekit.words import Words, say

RESULTS = {
    "won": say("Won the melee"),
    "draw": say("Draw"),
    "fall_back": say("Fall back"),
    "retreat": say("Retreat"),
    "rout": say("Rout"),
}
STATES = {
    "routing": say("Routing"),
    "retreating": say("Retreating"),
    "falling_back": say("Falling back"),
    "halted": say("Halted"),
    "unformed": say("Unformed"),
    "available": say("Available"),
}
MARKERS = {"red": say("Red"), "white": say("White"), None: say("None")}


def in_ud(distance: int) -> Words:
    return say("%(distance)s UD", distance=distance)


def move_owed(melee: Melee, now: RallyTurn) -> Words:
    if not now.move:
        return say("No move")
    if melee.result == "won":
        return say("Forward %(move)s UD", move=now.move)
    faces = now.state not in ("retreating", "routing")
    facing = say("facing the enemy") if faces else say("back turned")
    own = MOVES.get(now.state, now.move)
    if pushed := now.move - own:
        return say(
            "Pushed %(pushed)s UD, then %(move)s UD, %(facing)s",
            pushed=pushed,
            move=own,
            facing=facing,
        )
    return say("Retire %(move)s UD, %(facing)s", move=own, facing=facing)
