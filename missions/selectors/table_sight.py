"""All that one seat may see of a table, in the reader's language, for the page and the API."""

from typing import Literal

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from missions.models import TableEntry
from missions.rules.board import SIDES, Board, Button, Field, Panel, Side, Value
from missions.selectors.tables import Player, Seat, side_names, state_of, verdict_of
from rulekit.words import Words, say
from web.words import word


class TableField(Struct, frozen=True):
    """A `die` may be left out, and the server then rolls it."""

    name: str
    label: str
    kind: Literal["number", "tick", "choice", "text", "die"]
    least: int
    most: int
    choices: dict[str, str]
    default: Value
    help: str


class TableButton(Struct, frozen=True):
    """To tap it, send its `action`, `side` and `values`, with a value for each of its `fields`."""

    action: str
    side: Side | None
    values: dict[str, Value]
    fields: list[TableField]
    label: str
    hint: str
    main: bool
    sealed: bool
    tally: str = ""


class IdleButton(Struct, frozen=True):
    """Not offered just now. `place` is where it stands among its panel's buttons, from 0."""

    place: int
    label: str
    hint: str
    tally: str


class TableFigure(Struct, frozen=True):
    label: str
    value: int | str
    out_of: int | None


class TableGrid(Struct, frozen=True):
    header: list[str]
    rows: list[list[str]]
    current: int | None


class TablePanel(Struct, frozen=True):
    title: str
    side: Side | None
    figures: list[TableFigure]
    notes: list[str]
    checklist: list[tuple[str, bool]]
    grid: TableGrid | None
    buttons: list[TableButton]
    idle: list[IdleButton] = []


class TableVerdict(Struct, frozen=True):
    """No winner is a draw."""

    winner: Side | None
    why: str
    marginal: bool


class TableLine(Struct, frozen=True):
    """`disclosed` marks a roll, a draw or a reveal."""

    entry: int
    text: str
    disclosed: bool
    undone: bool


class TableUndo(Struct, frozen=True):
    """The last entry, and who can take it back."""

    entry: int
    text: str
    takes: Literal["either", "both", "a", "b"]
    asked_by: str | None


class Sight(Struct, frozen=True):
    mission: str
    version: int
    you: Player
    names: dict[Side, str]
    headline: str
    panels: list[TablePanel]
    verdict: TableVerdict | None
    undo: TableUndo | None
    log: list[TableLine]


def sight_of(seat: Seat) -> Sight:
    table = seat.table
    # Bounded, so that the log agrees with the state even if a tap lands in between.
    entries = list(table.entries.filter(number__lte=table.version).defer("before", "after"))
    standing = [entry for entry in entries if entry.action and not entry.undone]
    board = _board(seat, standing)
    verdict, wording = verdict_of(table), _Wording(seat)
    return Sight(
        mission=table.mission.slug,
        version=table.version,
        you=seat.player,
        names=wording.names,
        headline=wording.text(board.headline),
        panels=[wording.panel(panel) for panel in board.panels],
        verdict=TableVerdict(verdict.winner, wording.text(verdict.why), verdict.marginal)
        if verdict
        else None,
        undo=wording.undo(standing[0]) if standing and not table.ruling else None,
        log=[
            TableLine(entry.number, text, entry.disclosed, entry.undone)
            for entry in entries
            if (text := wording.entry(entry))
        ],
    )


def asked_by(seat: Seat, button: Button | TableButton) -> tuple[Field, ...]:
    fields = seat.table.tracker.actions()[button.action].fields
    return tuple(one for one in fields if one.name not in button.values)


def _board(seat: Seat, standing: list[TableEntry]) -> Board:
    """The tracker's, with what the table adds to every game: a way to end it at any point."""
    table = seat.table
    board = table.tracker.board(state_of(table), _secrets_of(seat, standing))
    if table.verdict:
        scores = tuple(panel for panel in board.panels if panel.side or panel.grid)
        ended_early = table.conceded or table.ruling
        return Board(say("The game is over"), scores) if ended_early else board
    offered = {button.action for panel in board.panels for button in panel.buttons}
    if "concede" in offered or not table.tracker.two_sided:
        return board
    concede = tuple(Button("concede", say("%(side)s: concede", side=s), s) for s in SIDES)
    return replace(board, panels=(*board.panels, Panel(buttons=concede)))


def _secrets_of(seat: Seat, standing: list[TableEntry]) -> Side | None:
    """What was sealed on a shared phone stays hidden: whoever takes that side may be the rival."""
    side = seat.player
    latest = next((entry for entry in standing if entry.sealed and entry.side == side), None)
    return None if side == "both" or (latest and latest.player == "both") else side


class _Wording:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.names = side_names(seat.table)
        self.actions = seat.table.tracker.actions()

    def text(self, words: Words | None) -> str:
        return word(words, {str(side): name for side, name in self.names.items()}) if words else ""

    def entry(self, entry: TableEntry) -> str:
        return " ".join(map(self.text, msgspec.convert(entry.lines, list[Words])))

    def undo(self, entry: TableEntry) -> TableUndo:
        takes: Literal["either", "both", "a", "b"] = "either"
        if entry.disclosed and self.seat.table.tracker.two_sided:
            takes = "both"
        elif entry.sealed:
            takes = "a" if entry.side == "a" else "b"
        text = self.entry(entry) or _("The last entry")
        return TableUndo(entry.number, text, takes, self.seat.table.undo_asked_by or None)

    def panel(self, panel: Panel) -> TablePanel:
        text, grid = self.text, panel.grid
        return TablePanel(
            title=text(panel.title) or (self.names[panel.side] if panel.side else ""),
            side=panel.side,
            figures=[
                TableFigure(
                    text(one.label),
                    one.value if isinstance(one.value, int) else text(one.value),
                    one.out_of,
                )
                for one in panel.figures
            ],
            notes=[text(note) for note in panel.notes],
            checklist=[(text(step), done) for step, done in panel.checklist],
            grid=TableGrid(
                [text(cell) for cell in grid.header],
                [[text(cell) for cell in row] for row in grid.rows],
                grid.current,
            )
            if grid
            else None,
            buttons=[self.button(button) for button in panel.buttons if self.offered(button)],
            idle=[
                IdleButton(place, text(button.label), text(button.hint), button.tally)
                for place, button in panel.idle.items()
                if not self.seat.table.verdict
            ],
        )

    def offered(self, button: Button) -> bool:
        if self.seat.table.verdict:
            return False
        return not self.actions[button.action].sealed or self.seat.plays(button.side)

    def button(self, button: Button) -> TableButton:
        fields = [
            TableField(
                name=one.name,
                label=self.text(one.label),
                kind=one.kind,
                least=1 if one.kind == "die" else one.least,
                most=one.most,
                choices={value: self.text(label) for value, label in one.choices},
                default=button.suggested.get(one.name, one.default),
                help=self.text(one.help),
            )
            for one in asked_by(self.seat, button)
        ]
        return TableButton(
            action=button.action,
            side=button.side,
            values=button.values,
            fields=fields,
            label=self.text(button.label),
            hint=self.text(button.hint),
            main=button.main,
            sealed=self.actions[button.action].sealed,
            tally=button.tally,
        )
