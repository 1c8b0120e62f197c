"""A game that has already been played, as its form gives it."""

from dataclasses import dataclass

import msgspec
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.forms.move import read_points, read_story
from campaigns.rules.moves import MOST_A_SIDE, MOST_SIDES, RecordGame
from web.forms import plain

LONGEST_NAME = 80


@dataclass(frozen=True)
class TypedSide:
    players: list[int]
    guests: str
    points: str

    @property
    def members(self) -> list[int | str]:
        names = (" ".join(plain(name).split()) for name in self.guests.split(","))
        return [*self.players, *filter(None, names)]


def typed_sides(data: QueryDict) -> list[TypedSide]:
    """As many as the form showed, and one more if that was asked for."""
    points = data.getlist("victory_points")
    count = min(max(len(points), 2) + ("add_side" in data), MOST_SIDES)
    return [
        TypedSide(
            [int(n) for n in data.getlist(f"side-{index}") if n.isdecimal() and len(n) < 7],
            data.get(f"guests-{index}", ""),
            points[index] if index < len(points) else "",
        )
        for index in range(count)
    ]


def read_game(data: QueryDict, recorder: int | None) -> RecordGame:
    """`recorder` is on the first side without being ticked. A later side left empty is dropped."""
    sides = dict(enumerate(side.members for side in typed_sides(data)))
    if recorder:
        sides[0] = [recorder, *(member for member in sides[0] if member != recorder)]
    sides = {index: members for index, members in sides.items() if members}
    if len(sides) < 2:
        raise ValidationError(_("Please say who played on each side."))
    if any(len(members) > MOST_A_SIDE for members in sides.values()):
        raise ValidationError(_("A side has at most %(count)s players.") % {"count": MOST_A_SIDE})
    if any(len(str(member)) > LONGEST_NAME for members in sides.values() for member in members):
        problem = _("A guest’s name has at most %(count)s characters.")
        raise ValidationError(problem % {"count": LONGEST_NAME})
    winners = {"draw": None, **{str(index): place for place, index in enumerate(sides)}}
    if data.get("winner") not in winners:
        raise ValidationError(_("Please say who won."))
    points = read_points(data)
    game = {
        "sides": list(sides.values()),
        "winner": winners[str(data["winner"])],
        "major": "major" in data,
        "story": read_story(data) or None,
        "victory_points": points and [points[index] for index in sides if index < len(points)],
        **{name: data.get(name) for name in ("player", "turn")},
    }
    try:
        return msgspec.convert(game, RecordGame, strict=False)
    except msgspec.ValidationError:
        raise ValidationError(_("That form was incomplete. Please try again.")) from None
