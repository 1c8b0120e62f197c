"""A campaign list, and what has become of its models."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rosters.rules.models import Model

Fate = Literal["fit", "evacuated", "unconscious", "dead", "egg"]
Status = Fate | Literal["recovered", "lost", "swapped_out", "recruited"]
CASUALTY: tuple[Status, ...] = ("unconscious", "dead", "egg")
GONE: tuple[Status, ...] = ("lost", "swapped_out")
SWAPS: tuple[Status, ...] = ("swapped_out", "recruited")


class Record(Struct, frozen=True):
    """A recovery or a loss carries the battle of the wound; a swap, the battle that it precedes."""

    battle: int
    model: int
    status: Status


def has_outcome(records: Iterable[Record], battle: int | None, model: int | None) -> bool:
    """Whether a wound is followed by what came of it."""
    return (
        sum((r.battle, r.model) == (battle, model) and r.status not in SWAPS for r in records) > 1
    )


class Debrief(Struct, frozen=True):
    """What a side's last battle gives its next strategic phase."""

    battle: int
    size: int
    won: bool
    called_retreat: bool
    baggage: int = 0


class Roster(Struct, frozen=True):
    """A model's status is read from its records, so correcting a battle restores it whole."""

    faction: str = "other"
    models: tuple[Model, ...] = ()
    # Everyone named Commander so far, the first before any battle.
    commanders: tuple[int, ...] = ()
    # Until then it is a draft, and secret.
    frozen: bool = False
    records: tuple[Record, ...] = ()
    debrief: Debrief | None = None
    # Those of battles that do not count, kept for a ruling that they were played after all.
    annulled: tuple[Record, ...] = ()
    annulled_debrief: Debrief | None = None

    def model(self, number: int) -> Model:
        return self.models[number - 1]

    def statuses(self) -> dict[int, Status]:
        found: dict[int, Status] = dict.fromkeys(range(1, len(self.models) + 1), "fit")
        return found | {record.model: record.status for record in self.records}

    def surviving(self) -> list[int]:
        """Everyone not lost for good, casualties included."""
        return [number for number, status in self.statuses().items() if status not in GONE]

    def available(self) -> list[int]:
        return [n for n, status in self.statuses().items() if status not in (*GONE, *CASUALTY)]

    def casualties(self) -> list[int]:
        return [number for number, status in self.statuses().items() if status in CASUALTY]

    def lieutenants(self) -> list[int]:
        return [number for number in self.surviving() if self.model(number).has("lieutenant")]

    @property
    def commander(self) -> int | None:
        """The first named who survives, so one who returns after a correction commands again."""
        alive = self.surviving()
        return next((number for number in self.commanders if number in alive), None)

    def points(self, numbers: Iterable[int]) -> int:
        return sum(self.model(number).points for number in numbers)

    def swc(self, numbers: Iterable[int]) -> float:
        return sum(self.model(number).swc for number in numbers)

    def fates(self, battle: int) -> dict[int, Status]:
        """As reported, before any recovery."""
        of_battle = [r for r in self.records if r.battle == battle and r.status not in SWAPS]
        return {record.model: record.status for record in reversed(of_battle)}

    def with_records(self, *records: Record) -> "Roster":
        in_order = sorted(
            (*self.records, *records), key=lambda r: (r.battle, r.status not in SWAPS)
        )
        return replace(self, records=tuple(in_order))

    def with_fates(self, battle: int, fates: Mapping[int, Status]) -> "Roster":
        """Replaces a battle's fates. A roll stands only for a model whose fate is unchanged."""
        before = self.fates(battle)
        changed = {n for n in {*before, *fates} if before.get(n) != fates.get(n)}
        kept = tuple(
            record
            for record in self.records
            if record.battle != battle or record.status in SWAPS or record.model not in changed
        )
        fresh = (Record(battle, number, fates[number]) for number in sorted(changed & set(fates)))
        return replace(self, records=kept).with_records(*fresh)

    def wounded_in(self, casualty: int) -> int:
        return next(record.battle for record in reversed(self.records) if record.model == casualty)

    def with_outcome(self, number: int, status: Status) -> "Roster":
        """Adds what came of a casualty's roll."""
        return self.with_records(Record(self.wounded_in(number), number, status))

    def with_debrief(self, last: Debrief, counts: bool) -> "Roster":
        if counts:
            return replace(self, debrief=last, annulled_debrief=None)
        return replace(self, debrief=None, annulled_debrief=last)

    def annulling(self, battle: int) -> "Roster":
        """Sets a battle's fates and rolls aside."""
        struck = (r for r in self.records if r.battle == battle and r.status not in SWAPS)
        return replace(self.with_fates(battle, {}), annulled=(*self.annulled, *struck))

    def reinstating(self, battle: int) -> "Roster":
        others = tuple(record for record in self.annulled if record.battle != battle)
        back = (record for record in self.annulled if record.battle == battle)
        return replace(self, annulled=others).with_records(*back)

    def before_the_swap_of(self, battle: int) -> "Roster":
        """For the battle in hand, whose recruit is the last model."""
        records = tuple(r for r in self.records if r.battle != battle or r.status not in SWAPS)
        swapped = records != self.records
        return replace(self, models=self.models[: len(self.models) - swapped], records=records)

    def on_the_eve_of(self, battle: int) -> "Roster":
        """With that battle's swap made, and nothing of what followed."""
        earlier = tuple(
            r for r in self.records if (r.battle, r.status not in SWAPS) < (battle, True)
        )
        to_come = sum(r.status == "recruited" and r.battle > battle for r in self.records)
        return replace(self, models=self.models[: len(self.models) - to_come], records=earlier)
