"""The rally tracker: any number of battalions on one clock."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from missions.rules.board import Board, Button, Field, Figure, Grid, Panel, Side
from missions.rules.rally.course import (
    DISORDERED,
    LADDER,
    Melee,
    State,
    back_on_turn,
    check_pursuit,
    course,
    on_turn,
)
from missions.rules.rally.wording import MARKERS, RESULTS, STATES, in_ud, move_owed, state_at
from missions.rules.tracker import Illegal, Tap, Tracker, action
from rulekit.words import Words, say, verbatim

NAME = Field("name", say("Name (optional)"), "text", default="")
RESULT = Field("result", say("Result"), "choice", choices=tuple(RESULTS.items()))
BATTALION = Field("battalion", say("Battalion"), least=1)


class Battalion(Struct, frozen=True):
    number: int
    name: str
    melee: Melee

    @property
    def title(self) -> Words:
        return verbatim(self.name) if self.name else say("Battalion %(number)s", number=self.number)


class Brigade(Struct, frozen=True):
    turn: int = 1
    battalions: tuple[Battalion, ...] = ()
    # Numbers are never reused, so a late tap cannot land on another battalion.
    added: int = 0


def _pursued(melee: Melee, turn: int) -> Melee:
    return _pursuit(melee, replace(melee, pursued=True), turn)


def _pursues(melee: Melee, turn: int) -> Melee:
    return _pursuit(melee, replace(melee, pursues=True), turn)


def _pursuit(before: Melee, after: Melee, turn: int) -> Melee:
    check_pursuit(after)
    if turn != before.turn or after == before:
        raise Illegal("pursuit_over", say("A pursuit is made once, on the turn of the melee."))
    return after


def _small_arms(melee: Melee, turn: int) -> Melee:
    if _began(melee, turn, melee.small_arms) != "retreating":
        rule = say("Small-arms fire holds only a unit that began the turn retreating.")
        raise Illegal("no_effect", rule)
    return replace(melee, small_arms=(*melee.small_arms, turn))


def _artillery(melee: Melee, turn: int) -> Melee:
    if _began(melee, turn, melee.artillery) != "routing":
        raise Illegal("no_effect", say("Artillery holds only a unit that began the turn routing."))
    return replace(melee, artillery=(*melee.artillery, turn))


def _general(melee: Melee, turn: int) -> Melee:
    if _began(melee, turn, melee.general) in ("unformed", "available"):
        raise Illegal("no_effect", say("This unit is available this turn without a general."))
    return replace(melee, general=(*melee.general, turn))


def _began(melee: Melee, turn: int, entered: tuple[int, ...]) -> State:
    if turn == melee.turn:
        raise Illegal("too_early", say("Fire and generals count from the turn after the melee."))
    if turn in entered:
        raise Illegal("once_a_turn", say("That counts only once a turn for each battalion."))
    return on_turn(melee, turn - 1).state


# Each one refuses or applies, so the checks that judge a tap also choose the buttons.
INCIDENTS: dict[str, tuple[Words, Callable[[Melee, int], Melee]]] = {
    "pursued": (say("Pursued"), _pursued),
    "pursues": (say("Pursues"), _pursues),
    "small_arms": (say("Under small-arms fire"), _small_arms),
    "artillery": (say("Under artillery fire"), _artillery),
    "general": (say("A general helps"), _general),
}
INCIDENT = Field(
    "what",
    say("What happened"),
    "choice",
    choices=tuple((name, label) for name, (label, _) in INCIDENTS.items()),
)


def _this_turn(state: Brigade, side: None) -> object:
    return state.turn


class Rally(Tracker[Brigade]):
    state_type = Brigade
    two_sided = False

    def start(self, tap: Tap) -> Brigade:
        return Brigade()

    @action(NAME, RESULT)
    def add(self, state: Brigade, tap: Tap) -> Brigade:
        name = tap.values["name"]
        if name and any(one.name.casefold() == name.casefold() for one in state.battalions):
            rule = say("“%(name)s” is already listed. Use its “New melee” button.", name=name)
            raise Illegal("name_taken", rule)
        new = Battalion(state.added + 1, name, Melee(tap.values["result"], state.turn))
        _log(tap, new, RESULTS[new.melee.result])
        return replace(state, battalions=(*state.battalions, new), added=new.number)

    @action(BATTALION, RESULT, about=_this_turn)
    def melee(self, state: Brigade, tap: Tap) -> Brigade:
        melee = Melee(tap.values["result"], state.turn)
        return _amend(state, tap, melee, RESULTS[melee.result])

    @action(BATTALION, INCIDENT, about=_this_turn)
    def incident(self, state: Brigade, tap: Tap) -> Brigade:
        label, apply = INCIDENTS[tap.values["what"]]
        return _amend(state, tap, apply(_tapped(state, tap).melee, state.turn), label)

    @action(BATTALION)
    def remove(self, state: Brigade, tap: Tap) -> Brigade:
        gone = _tapped(state, tap)
        tap.log(say("%(battalion)s left the list.", battalion=gone.title))
        return replace(state, battalions=tuple(one for one in state.battalions if one is not gone))

    @action(about=_this_turn)
    def next_turn(self, state: Brigade, tap: Tap) -> Brigade:
        tap.log(say("Turn %(turn)s begins.", turn=state.turn + 1))
        return replace(state, turn=state.turn + 1)

    def board(self, state: Brigade, secrets_of: Side | None) -> Board:
        headline = say("Turn %(turn)s", turn=state.turn)
        advance = Button("next_turn", say("Next turn"), main=bool(state.battalions))
        adding = Panel(
            say("Add a battalion after its melee"),
            buttons=tuple(
                Button("add", label, values={"result": result}, main=not state.battalions)
                for result, label in RESULTS.items()
            ),
        )
        if not state.battalions:
            return Board(headline, (adding, Panel(buttons=(advance,))))
        cards = (_card(one, state.turn) for one in state.battalions)
        return Board(headline, (Panel(grid=_grid(state), buttons=(advance,)), *cards, adding))


def _tapped(state: Brigade, tap: Tap) -> Battalion:
    for one in state.battalions:
        if one.number == tap.values["battalion"]:
            return one
    raise Illegal("unknown_battalion", say("That battalion is not on the list."))


def _amend(state: Brigade, tap: Tap, melee: Melee, what: Words) -> Brigade:
    old = _tapped(state, tap)
    new = replace(old, melee=melee)
    _log(tap, new, what)
    return replace(state, battalions=tuple(new if one is old else one for one in state.battalions))


def _log(tap: Tap, battalion: Battalion, what: Words) -> None:
    tap.log(say("%(battalion)s: %(what)s.", battalion=battalion.title, what=what))


def _grid(state: Brigade) -> Grid:
    # Far enough back to show a whole rout, however long the game runs.
    first = max(state.turn - len(LADDER), min(one.melee.turn for one in state.battalions))
    last = max(state.turn, *(course(one.melee)[-1].turn for one in state.battalions))
    turns = range(first, last + 1)
    return Grid(
        (say("Battalion"), *(say("Turn %(turn)s", turn=turn) for turn in turns)),
        tuple((one.title, *(_cell(one.melee, turn) for turn in turns)) for one in state.battalions),
        current=state.turn - first + 1,
    )


def _cell(melee: Melee, turn: int) -> Words:
    if turn < melee.turn:
        return verbatim("–")
    now = on_turn(melee, turn)
    if turn > course(melee)[-1].turn:
        return STATES[now.state]
    return state_at(now)


def _card(battalion: Battalion, turn: int) -> Panel:
    melee, which = battalion.melee, battalion.number
    now, back = on_turn(melee, turn), back_on_turn(melee)
    notes = [say("%(state)s. %(move)s.", state=STATES[now.state], move=move_owed(melee, now))]
    if now.marker == "white":
        notes.append(say("The last AP cannot speed the rally or pay for an attack."))
    if now.distance and turn <= back.ordinary:
        notes.append(
            say(
                "Back at the melee on turn %(quick)s at the quick step, %(ordinary)s at the "
                "ordinary.",
                quick=back.quick,
                ordinary=back.ordinary,
            )
        )
    buttons = []
    for name, (label, apply) in INCIDENTS.items():
        if _allowed(apply, _before_incidents(melee, turn), turn):
            button = Button("incident", label, values={"battalion": which, "what": name})
            is_open = _allowed(apply, melee, turn)
            buttons.append(button if is_open else replace(button, tally="✓", idle=True))
    buttons.append(Button("melee", say("New melee"), values={"battalion": which}))
    buttons.append(Button("remove", say("Remove"), values={"battalion": which}))
    figures = (
        Figure(say("Distance"), in_ud(now.distance)),
        Figure(say("Marker"), MARKERS[now.marker]),
        Figure(say("AP left"), now.action_points),
        Figure(say("Disordered"), say("Yes") if now.state in DISORDERED else say("No")),
    )
    return Panel(battalion.title, figures=figures, notes=tuple(notes)).holding(buttons)


def _before_incidents(melee: Melee, turn: int) -> Melee:
    """As the turn began, so that a card has the same buttons all through it."""
    if turn == melee.turn:
        return Melee(melee.result, turn)
    small_arms, artillery, general = (
        tuple(one for one in turns if one != turn)
        for turns in (melee.small_arms, melee.artillery, melee.general)
    )
    return replace(melee, small_arms=small_arms, artillery=artillery, general=general)


def _allowed(apply: Callable[[Melee, int], Melee], melee: Melee, turn: int) -> bool:
    try:
        apply(melee, turn)
    except Illegal:
        return False
    return True
