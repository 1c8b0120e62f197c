"""The map and the points after deployment, after each turn and today. All of it is public."""

from dataclasses import dataclass
from dataclasses import replace as with_fields
from typing import Literal

import msgspec
from msgspec.structs import replace

from campaigns.models import JournalEntry
from campaigns.rules.moves import Phase
from campaigns.rules.options import Options
from campaigns.rules.standings import points
from campaigns.rules.state import Battle, State
from campaigns.selectors.past import Values, as_it_ended, restored
from campaigns.selectors.scene import clash_of, origin, realm_of, scene_of
from campaigns.selectors.situation import Situation, from_row, kept_for, setup_for
from mapgraph.drawing.scene import Scene

Moment = Literal["deployment", "turn", "today", "end"]
BEFORE_PLAY = (Phase.LOBBY, Phase.DEPLOYMENT)


@dataclass(frozen=True)
class Frame:
    moment: Moment
    turn: int
    points: dict[int, int]
    owners: dict[str, int]
    scene: Scene


def frames(situation: Situation) -> list[Frame]:
    """Oldest first, and the last is the present. Two queries, or none for a version seen before."""
    return kept_for(situation.campaign, "frames", lambda: _frames(situation))


def _frames(situation: Situation) -> list[Frame]:
    campaign, progress = situation.campaign, situation.state.progress
    moment: Moment = "end" if progress.phase == Phase.FINISHED else "today"
    present = _frame(situation, moment, progress.turn, scene_of(situation))
    if progress.phase in BEFORE_PLAY:
        return [present]
    battles = [from_row(row, Battle) for row in campaign.challenges.all()]
    entries = list(campaign.journal.filter(number__lte=campaign.version))
    marks = _marks(entries)
    state, options = replace(situation.state, battles={}, rosters={}), campaign.options
    found: list[Frame] = []
    steps: list[Values] = []
    # Superseded entries are stepped over too: a rewind's own step leads back into them.
    for entry in entries:
        if entry.number in marks:
            state, steps = restored(state, steps), []
            for moment, turn in marks[entry.number]:
                ended = as_it_ended(state, entry, turn if moment == "turn" else None)
                then = _situation_of(situation, ended, msgspec.convert(options, Options))
                fought = [b for b in battles if moment == "turn" and b.turn == turn]
                found.append(_frame(then, moment, turn, _scene(then, fought)))
        steps.append(entry.restore)
        options = entry.restore.get("options", options)
    found.reverse()
    if found and (found[-1].moment, found[-1].turn) == ("turn", progress.turn):
        # No turn has opened since, so any correction belongs to the one that just ended.
        fought = [battle for battle in battles if battle.turn == progress.turn]
        return [*found[:-1], _frame(situation, "turn", progress.turn, _scene(situation, fought))]
    is_played = any(b.turn == progress.turn and b.result not in (None, "void") for b in battles)
    if present.moment == "end" and found and found[-1].moment == "turn" and not is_played:
        # The campaign finished in a turn that had only just opened.
        present = with_fields(present, turn=found[-1].turn)
    return [*found, present]


def _marks(entries: list[JournalEntry]) -> dict[int, list[tuple[Moment, int]]]:
    """The entries that ended deployment or a turn, and still stand. Newest first throughout."""
    marks: dict[int, list[tuple[Moment, int]]] = {}
    for entry in entries:
        if entry.superseded:
            continue
        for event in reversed(entry.events):
            if event["type"] == "turn_ended":
                marks.setdefault(entry.number, []).append(("turn", event["turn"]))
        if entry.phase in BEFORE_PLAY and entry.kind != "rewind":
            marks.setdefault(entry.number, []).append(("deployment", entry.turn))
            break
    return marks


def _situation_of(present: Situation, state: State, options: Options) -> Situation:
    setup = setup_for(present.campaign, options, state.progress)
    return with_fields(present, setup=setup, state=state)


def _scene(then: Situation, fought: list[Battle]) -> Scene:
    # What is reserved belongs to the turn that opened next.
    realms = (replace(realm_of(then, n), reserved=frozenset()) for n in then.players)
    return Scene(
        realms=tuple(dict.fromkeys(realms)),
        sites=tuple(sorted(then.game.sites.items())),
        look=then.names.look,
        clashes=tuple(
            clash_of(then, battle.sides, origin(battle), battle.target, battle.support)
            for battle in fought
            if battle.target and battle.support and not battle.was_called_off
        ),
    )


def _frame(then: Situation, moment: Moment, turn: int, scene: Scene) -> Frame:
    game = then.game
    return Frame(moment, turn, {n: points(game, n) for n in game.seats}, game.owners, scene)
