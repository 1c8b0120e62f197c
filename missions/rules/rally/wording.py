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


def state_at(now: RallyTurn) -> Words:
    return {
        "routing": say("Routing at %(distance)s UD", distance=now.distance),
        "retreating": say("Retreating at %(distance)s UD", distance=now.distance),
        "falling_back": say("Falling back at %(distance)s UD", distance=now.distance),
        "halted": say("Halted at %(distance)s UD", distance=now.distance),
        "unformed": say("Unformed at %(distance)s UD", distance=now.distance),
        "available": say("Available at %(distance)s UD", distance=now.distance),
    }[now.state]


def move_owed(melee: Melee, now: RallyTurn) -> Words:
    if not now.move:
        return say("No move")
    if melee.result == "won":
        return say("Forward %(move)s UD", move=now.move)
    faces = now.state not in ("retreating", "routing")
    own = MOVES.get(now.state, now.move)
    pushed = now.move - own
    if pushed and faces:
        return say(
            "Pushed %(pushed)s UD, then %(move)s UD, facing the enemy", pushed=pushed, move=own
        )
    if pushed:
        return say("Pushed %(pushed)s UD, then %(move)s UD, back turned", pushed=pushed, move=own)
    if faces:
        return say("Retire %(move)s UD, facing the enemy", move=own)
    return say("Retire %(move)s UD, back turned", move=own)
