"""The map and the points after deployment, after each turn and today. All of it is public."""

from dataclasses import dataclass, field
from dataclasses import replace as with_fields

from msgspec.structs import replace

from campaigns.features.chronicle.marks import BEFORE_PLAY, Mark, Moment, marks
from campaigns.rules.moves import Phase
from campaigns.rules.standings import points
from campaigns.rules.state import Battle
from campaigns.selectors.scene import clash_of, origin, realm_of, scene_of
from campaigns.selectors.situation import Situation, from_row, setup_for
from mapgraph.drawing.scene import Scene


@dataclass(frozen=True)
class Frame:
    """Its map is worked out only when asked for. With no `mark`, that is today's."""

    moment: Moment
    turn: int
    points: dict[int, int]
    present: Situation = field(compare=False, repr=False)
    mark: Mark | None = None

    @property
    def owners(self) -> dict[str, int]:
        return self.mark.unpacked().owners if self.mark else self.present.game.owners

    @property
    def scene(self) -> Scene:
        if self.moment in ("today", "end"):
            return scene_of(self.present)
        rows = self.present.campaign.challenges.filter(turn=self.turn)
        fought = [from_row(row, Battle) for row in rows] if self.moment == "turn" else []
        return _scene(_situation_at(self.present, self.mark) if self.mark else self.present, fought)


def frames(situation: Situation) -> list[Frame]:
    """Oldest first, and the last is the present."""
    game, progress = situation.game, situation.state.progress
    moment: Moment = "end" if progress.phase == Phase.FINISHED else "today"
    present = Frame(moment, progress.turn, {n: points(game, n) for n in game.seats}, situation)
    if progress.phase in BEFORE_PLAY:
        return [present]
    found = [Frame(m.moment, m.turn, m.points, situation, m) for m in marks(situation)]
    if found and (found[-1].moment, found[-1].turn) == ("turn", progress.turn):
        # No turn has opened since, so any correction belongs to the one that just ended.
        return [*found[:-1], with_fields(present, moment="turn")]
    battles = situation.state.battles.values()
    is_played = any(b.turn == progress.turn and b.result not in (None, "void") for b in battles)
    if present.moment == "end" and found and found[-1].moment == "turn" and not is_played:
        # The campaign finished in a turn that had only just opened.
        present = with_fields(present, turn=found[-1].turn)
    return [*found, present]


def _situation_at(present: Situation, mark: Mark) -> Situation:
    """True only as far as drawing goes."""
    land, today = mark.unpacked(), present.state
    progress = replace(today.progress, hidden=land.hidden, flipped_borders=land.flipped_borders)
    seats = {n: replace(seat, team=land.teams[n]) for n, seat in today.seats.items()}
    state = replace(
        today, progress=progress, seats=seats, owners=land.owners, sites=land.sites, reserved={}
    )
    setup = setup_for(present.campaign, land.options, progress)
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
