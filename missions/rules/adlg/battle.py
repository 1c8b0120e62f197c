"""The tracker that every scenario extends: losses against thresholds, turn by turn."""

from typing import TypeVar

from msgspec.structs import replace

from missions.rules.adlg.armies import MOST_INITIATIVE, MOST_THRESHOLD, Battle
from missions.rules.board import SIDES, Board, Button, Field, Figure, Panel, Side, Verdict, other
from missions.rules.tracker import Illegal, Tap, Tracker, action, concession
from rulekit.words import Words, say, say_many

B = TypeVar("B", bound=Battle)
UNIT_POINTS = 2


def this_phase(state: Battle, side: Side) -> object:
    return state.turn, state.active


class BattleTracker(Tracker[B]):
    def start(self, tap: Tap) -> B:
        return self.state_type()

    # What a scenario may add.

    def preparation(self, state: B, secrets_of: Side | None) -> Board | None:
        """What remains to do between entering the armies and the first turn."""
        return None

    def first_player(self, state: B) -> Side | None:
        """None leaves it to the rulebook, and so to the players."""
        return None

    def scenario_panel(self, state: B) -> Panel | None:
        return None

    def side_figures(self, state: B, side: Side) -> tuple[Figure, ...]:
        return ()

    def side_buttons(self, state: B, side: Side) -> tuple[Button, ...]:
        return ()

    def phase_buttons(self, state: B) -> tuple[Button, ...]:
        label = say("End the phase of %(side)s", side=state.active)
        return (Button("end_phase", label, state.active, main=True),)

    def close_phase(self, state: B, tap: Tap) -> B:
        return state.next_phase()

    def defeat(self, state: B, side: Side) -> Words | None:
        """Why this side is beaten, if it is."""
        army = state.army(side)
        if not army.broken:
            return None
        sums = {"side": side, "losses": army.losses, "threshold": army.threshold}
        if army.provisional:
            return say(
                "%(side)s became demoralised: losses of %(losses)s and a provisional %(extra)s "
                "reach the threshold of %(threshold)s.",
                extra=army.provisional,
                **sums,
            )
        return say(
            "%(side)s became demoralised: losses of %(losses)s "
            "reach the threshold of %(threshold)s.",
            **sums,
        )

    # Entries.

    @action(
        Field("threshold", say("Demoralisation threshold"), least=1, most=MOST_THRESHOLD),
        Field("initiative", say("Initiative"), most=MOST_INITIATIVE),
        sided=True,
    )
    def muster(self, state: B, tap: Tap) -> B:
        if state.army(tap.side).threshold:
            rule = say("This army is already entered. Undo that entry to change it.")
            raise Illegal("already_mustered", rule)
        tap.log(
            say(
                "%(side)s: threshold %(threshold)s, initiative %(initiative)s.",
                side=tap.side,
                **tap.values,
            )
        )
        return state.with_army(tap.side, **tap.values)

    @action(sided=True)
    def begin(self, state: B, tap: Tap) -> B:
        require_armies(state)
        if state.turn:
            raise Illegal("already_begun", say("The battle has already begun."))
        if self.preparation(state, None):
            raise Illegal("not_ready", say("Finish the scenario’s set-up before the first turn."))
        if self.first_player(state) == other(tap.side):
            raise Illegal("attacker_first", say("The attacker plays first."))
        tap.log(say("The battle begins. %(side)s to play first.", side=tap.side))
        return replace(state, turn=1, first=tap.side, active=tap.side)

    @action(sided=True)
    def unit_lost(self, state: B, tap: Tap) -> B:
        require_battle(state)
        tap.log(say("%(side)s lost a unit: 2 points.", side=tap.side))
        return state.losing(tap.side, UNIT_POINTS)

    @action(Field("points", say("Points"), least=1, most=MOST_THRESHOLD, default=1), sided=True)
    def points_lost(self, state: B, tap: Tap) -> B:
        require_battle(state)
        return _take_points(state, tap, tap.side, tap.values["points"])

    @action(
        Field("a", say("Points lost by %(side)s", side="a"), least=1, most=MOST_THRESHOLD),
        Field("b", say("Points lost by %(side)s", side="b"), least=1, most=MOST_THRESHOLD),
    )
    def both_lose(self, state: B, tap: Tap) -> B:
        require_battle(state)
        for side in SIDES:
            state = _take_points(state, tap, side, tap.values[side])
        return state

    @action(sided=True)
    def point_recovered(self, state: B, tap: Tap) -> B:
        require_battle(state)
        left = state.army(tap.side).recoverable
        if not left:
            rule = say("Only losses that were entered as points can be recovered.")
            raise Illegal("nothing_to_recover", rule)
        tap.log(say("%(side)s recovered 1 point.", side=tap.side))
        return state.with_army(tap.side, recoverable=left - 1)

    @action(sided=True, about=this_phase)
    def end_phase(self, state: B, tap: Tap) -> B:
        require_phase(state, tap.side)
        tap.log(say("%(side)s ended the phase in turn %(turn)s.", side=tap.side, turn=state.turn))
        return self.close_phase(state, tap)

    @action(sided=True)
    def concede(self, state: B, tap: Tap) -> B:
        tap.log(say("%(side)s conceded.", side=tap.side))
        return replace(state, conceded=tap.side)

    # What the players see.

    def verdict(self, state: B) -> Verdict | None:
        if state.conceded:
            return concession(state.conceded)
        a, b = self.defeat(state, "a"), self.defeat(state, "b")
        if a and b:
            return Verdict(None, say("Both armies are beaten at once. %(a)s %(b)s", a=a, b=b))
        if a:
            return Verdict("b", a)
        return Verdict("a", b) if b else None

    def board(self, state: B, secrets_of: Side | None) -> Board:
        if self.verdict(state):
            return Board(say("The battle is over"), self.armies(state))
        if not state.mustered:
            return Board(say("Enter both armies"), tuple(_mustering(state, s) for s in SIDES))
        if not state.turn:
            return self.preparation(state, secrets_of) or self._ready(state)
        phase = (self.scenario_panel(state) or Panel()).holding(self.phase_buttons(state))
        return Board(
            say("Turn %(turn)s: %(side)s to play", turn=state.turn, side=state.active),
            (*(self._fighting(state, side) for side in SIDES), phase, _seldom()),
        )

    def army_panel(self, state: B, side: Side) -> Panel:
        army = state.army(side)
        if not army.threshold:
            return Panel(side=side)
        figures = [Figure(say("Losses"), army.losses, army.threshold)]
        if army.provisional:
            figures.append(Figure(say("Provisional"), army.provisional))
        if state.turn:
            figures += self.side_figures(state, side)
        else:
            figures.append(Figure(say("Initiative"), army.initiative))
        return Panel(side=side, figures=tuple(figures))

    def armies(self, state: B) -> tuple[Panel, ...]:
        return tuple(self.army_panel(state, side) for side in SIDES)

    def _ready(self, state: B) -> Board:
        first = self.first_player(state)
        buttons = tuple(
            Button("begin", say("Begin: %(side)s first", side=side), side, main=True)
            for side in ((first,) if first else SIDES)
        )
        panel = replace(self.scenario_panel(state) or Panel(), buttons=buttons)
        headline = say("Ready for the first turn") if first else say("Deploy, then begin")
        return Board(headline, (*self.armies(state), panel))

    def _fighting(self, state: B, side: Side) -> Panel:
        buttons = [
            Button("unit_lost", say("Unit lost"), side, hint=costs(UNIT_POINTS), main=True),
            *self.side_buttons(state, side),
            Button("points_lost", say("Other loss"), side, {"points": 1}, hint=costs(1)),
            Button("points_lost", say("Several points"), side, suggested={"points": 2}),
            Button(
                "point_recovered",
                say("Recovered"),
                side,
                hint=say("−1 point"),
                idle=not state.army(side).recoverable,
            ),
        ]
        return self.army_panel(state, side).holding(buttons)


def costs(points: int) -> Words:
    return say_many("+%(count)s point", "+%(count)s points", points)


def require_armies(state: Battle) -> None:
    if not state.mustered:
        raise Illegal("armies_needed", say("Both sides enter their threshold first."))


def require_battle(state: Battle) -> None:
    if not state.turn:
        raise Illegal("not_begun", say("The battle has not begun yet."))


def require_phase(state: Battle, side: Side) -> None:
    require_battle(state)
    if side != state.active:
        raise Illegal("not_your_phase", say("This is the phase of %(side)s.", side=state.active))


def take_provisionally(state: B, tap: Tap, side: Side, points: int) -> B:
    """Tests the points against the threshold, and erases them unless the army breaks."""
    tested = state.with_army(side, provisional=points)
    army = tested.army(side)
    tap.log(
        say(
            "%(side)s took %(points)s provisionally: %(total)s against a threshold of %(most)s.",
            side=side,
            points=points,
            total=army.losses + points,
            most=army.threshold,
        )
    )
    if army.broken:
        return tested
    tap.log(say("The army holds, and the provisional points are erased."))
    return state


def pay_bid(state: B, tap: Tap, side: Side, bid: int) -> B:
    tap.log(say("%(side)s won the bidding, and took %(bid)s as losses.", side=side, bid=bid))
    return state.losing(side, bid)


def _take_points(state: B, tap: Tap, side: Side, points: int) -> B:
    tap.log(
        say_many(
            "%(side)s lost %(count)s point.", "%(side)s lost %(count)s points.", points, side=side
        )
    )
    return state.with_army(side, recoverable=state.army(side).recoverable + points)


def _mustering(state: Battle, side: Side) -> Panel:
    army = state.army(side)
    if not army.threshold:
        return Panel(side=side, buttons=(Button("muster", say("Enter the army"), side, main=True),))
    figures = Figure(say("Threshold"), army.threshold), Figure(say("Initiative"), army.initiative)
    return Panel(side=side, figures=figures)


def _seldom() -> Panel:
    both = Button(
        "both_lose", say("Both lose points at once"), hint=say("If both break, it is a draw")
    )
    concede = (Button("concede", say("%(side)s: concede", side=side), side) for side in SIDES)
    return Panel(buttons=(*concede, both))
