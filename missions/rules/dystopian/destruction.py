"""Destruction on demand: a race to meet whichever objective card is face up."""

from typing import Literal

from msgspec.structs import replace

from missions.rules.board import SIDES, Board, Button, Field, Figure, Panel, Side, other
from missions.rules.dystopian.four_turns import Engagement, FourTurns, this_turn
from missions.rules.tracker import Illegal, Tap, action
from rulekit.words import say

Size = Literal["small", "medium", "large"]
Card = Literal["small", "medium", "large", "choice"]
SIZES: tuple[Size, ...] = ("small", "medium", "large")
NAMES = {
    "small": say("Small squadron"),
    "medium": say("Medium squadron"),
    "large": say("Large or massive model"),
    "choice": say("Commodore’s choice"),
}
NONE_LEFT = {"small": say("No smalls"), "medium": say("No mediums"), "large": say("No larges")}
SIZE = Field("size", say("Objective"), "choice", choices=tuple((s, NAMES[s]) for s in SIZES))
CARD_CHANGED = say(
    "That card had already gone, so nothing was scored. "
    "If you both met it together, undo the last point and use “Both at once”."
)


class Race(Engagement, frozen=True):
    advantage: Side | None = None
    # The commodore's choice is in the deck for as long as any of these is.
    sizes: tuple[Size, ...] = SIZES
    card: Card | None = None
    chosen: Size | None = None
    draws: int = 0
    points: dict[Side, int] = {}
    # None after a point that both sides scored.
    last_scorer: Side | None = None

    @property
    def target(self) -> Size | None:
        return self.chosen if self.card == "choice" else self.card

    @property
    def chooser(self) -> Side | None:
        if self.card != "choice" or self.chosen:
            return None
        if self.points["a"] != self.points["b"]:
            return min(SIDES, key=self.points.__getitem__)
        return other(self.last_scorer) if self.last_scorer else self.advantage


def _this_card(state: Race, side: Side | None) -> object:
    return state.draws, state.target


class DestructionOnDemand(FourTurns[Race]):
    state_type = Race

    def start(self, tap: Tap) -> Race:
        return Race(points=dict.fromkeys(SIDES, 0))

    def points(self, state: Race) -> dict[Side, int]:
        return state.points

    @action(sided=True)
    def advantage(self, state: Race, tap: Tap) -> Race:
        if state.advantage:
            rule = say("The strategic advantage is settled once, before the first card.")
            raise Illegal("already_begun", rule)
        tap.log(say("The strategic advantage goes to %(side)s.", side=tap.side))
        return _draw(replace(state, advantage=tap.side), tap)

    @action(about=this_turn)
    def end_turn(self, state: Race, tap: Tap) -> Race:
        _require_begun(state)
        return super().end_turn(state, tap)

    @action(SIZE, sided=True, about=_this_card)
    def choose(self, state: Race, tap: Tap) -> Race:
        _require_play(state)
        if state.chooser is None:
            rule = say("An objective is chosen once, when the commodore’s choice is drawn.")
            raise Illegal("no_choice", rule)
        if tap.side != state.chooser:
            rule = say(
                "%(side)s must choose. The choice goes to the side with fewer points; if level, to "
                "the opponent of the last to score alone; otherwise to the strategic advantage.",
                side=state.chooser,
            )
            raise Illegal("not_your_choice", rule)
        size = _size_in_deck(state, tap)
        tap.log(say("%(side)s chose: %(card)s.", side=tap.side, card=NAMES[size]))
        return replace(state, chosen=size)

    @action(sided=True, about=_this_card, moved_on=CARD_CHANGED)
    def score(self, state: Race, tap: Tap) -> Race:
        card = NAMES[_target(state)]
        tap.log(say("%(side)s scored 1: %(card)s.", side=tap.side, card=card))
        points = {**state.points, tap.side: state.points[tap.side] + 1}
        return _draw(replace(state, points=points, last_scorer=tap.side), tap)

    @action(about=_this_card, moved_on=CARD_CHANGED)
    def both_score(self, state: Race, tap: Tap) -> Race:
        tap.log(say("Both sides score 1: %(card)s.", card=NAMES[_target(state)]))
        points = {side: state.points[side] + 1 for side in SIDES}
        return _draw(replace(state, points=points, last_scorer=None), tap)

    @action(SIZE)
    def discard(self, state: Race, tap: Tap) -> Race:
        _require_play(state)
        size = _size_in_deck(state, tap)
        tap.log(say("This card leaves the deck: %(card)s.", card=NAMES[size]))
        state = replace(state, sizes=tuple(one for one in state.sizes if one != size))
        if state.card == size or not state.sizes:
            return _draw(state, tap)
        return replace(state, chosen=None) if state.chosen == size else state

    def board(self, state: Race, secrets_of: Side | None) -> Board:
        sides = [self.side_panel(state, side, _buttons(state, side)) for side in SIDES]
        if state.advantage is None:
            note = say("Deploy, and roll turn 1’s initiative. Your answer draws the first card.")
            return Board(say("Who has the strategic advantage?"), (Panel(notes=(note,)), *sides))
        if state.over:
            return self.board_of(state, *sides)
        both = Button("both_score", say("Both at once: +1 each"), idle=not state.target)
        choice = Panel(NAMES["choice"]).holding(
            Button(
                "choose",
                NAMES[s],
                state.chooser,
                {"size": s},
                main=True,
                idle=not state.chooser or s not in state.sizes,
            )
            for s in SIZES
        )
        deck = Panel(
            say("Discard a card"), notes=(say("When either fleet has none of a size left:"),)
        ).holding(
            Button("discard", NONE_LEFT[s], values={"size": s}, idle=s not in state.sizes)
            for s in SIZES
        )
        board = self.board_of(state, _face_up(state), *sides, Panel().holding([both]), choice)
        return replace(board, panels=(*board.panels, deck))


def _face_up(state: Race) -> Panel:
    if not state.sizes:
        return Panel(notes=(say("No cards are left. Play on to turn 4: nobody can score again."),))
    if state.target is None:
        label = say("%(side)s must choose.", side=state.chooser)
        return Panel(figures=(Figure(label, NAMES["choice"]),))
    label = (
        say("Target, by the commodore’s choice") if state.chosen else say("Target for both fleets")
    )
    return Panel(figures=(Figure(label, NAMES[state.target]),))


def _buttons(state: Race, side: Side) -> tuple[Button, ...]:
    if state.advantage is None:
        return (Button("advantage", say("We have it"), side, main=True),)
    return (Button("score", say("We did it: +1"), side, main=True, idle=not state.target),)


def _draw(state: Race, tap: Tap) -> Race:
    if not state.sizes:
        tap.log(say("The commodore’s choice leaves too, and the deck is empty."))
        return replace(state, card=None, chosen=None)
    deck: tuple[Card, ...] = (*state.sizes, "choice")
    card = deck[tap.roll(len(deck), "card", state.draws) - 1]
    tap.log(say("Card drawn: %(card)s.", card=NAMES[card]))
    return replace(state, card=card, chosen=None, draws=state.draws + 1)


def _require_begun(state: Race) -> None:
    if state.advantage is None:
        raise Illegal("not_begun", say("First say who has the strategic advantage."))


def _require_play(state: Race) -> None:
    _require_begun(state)
    if state.over:
        raise Illegal("fifth_turn", say("No card is played after turn 4."))


def _size_in_deck(state: Race, tap: Tap) -> Size:
    if tap.values["size"] not in state.sizes:
        raise Illegal("card_gone", say("That card has left the deck for good."))
    return tap.values["size"]


def _target(state: Race) -> Size:
    _require_play(state)
    if state.card is None:
        raise Illegal("deck_empty", say("With no cards left, nobody can score."))
    if state.target is None:
        rule = say("%(side)s must first choose the objective.", side=state.chooser)
        raise Illegal("choice_awaited", rule)
    return state.target
