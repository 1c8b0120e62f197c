"""Everyone's team, on one form."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from campaigns.models import Player
from web.forms import TextField

SUGGESTED_NAMES = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot")
FEWEST_TEAMS = 2


class TeamsForm(forms.Form):
    """A seat names its team by its place in the list, so a team is renamed in one box."""

    def __init__(self, posted: QueryDict | None, players: Mapping[int, Player]) -> None:
        self.players = players
        teams = list(dict.fromkeys(player.team for player in players.values() if player.team))
        taken = {team.casefold() for team in teams}
        names = teams + [name for name in SUGGESTED_NAMES if name.casefold() not in taken]
        counts = range(FEWEST_TEAMS, max(len(SUGGESTED_NAMES), len(teams)) + 1)
        asked = posted.get("count") if posted else None
        self.count = next((n for n in counts if str(n) == asked), max(len(teams), FEWEST_TEAMS))
        shown: dict[str, Any] = {"count": self.count}
        shown |= {f"team_{place}": name for place, name in enumerate(names)}
        shown |= {f"seat_{n}": teams.index(p.team) for n, p in players.items() if p.team}
        if posted is not None:
            # A seat that was taken after the page was drawn is not in it, and keeps its team.
            shown |= posted.dict()
            if "split" in posted:
                shown |= {f"seat_{n}": index % self.count for index, n in enumerate(players)}
        super().__init__(None if posted is None else shown, initial=shown)
        self._add_fields(counts)

    def _add_fields(self, counts: range) -> None:
        self.fields["count"] = forms.ChoiceField(
            label=gettext("Number of teams"), choices=[(n, n) for n in counts]
        )
        choices = [("", gettext("No team"))]
        for place in range(self.count):
            label = gettext("Name of team %(number)s") % {"number": place + 1}
            self.fields[f"team_{place}"] = TextField(label=label, max_length=80)
            choices.append((str(place), self[f"team_{place}"].value() or label))
        for number, player in self.players.items():
            self.fields[f"seat_{number}"] = forms.ChoiceField(
                label=player.name,
                choices=choices,
                required=False,
                error_messages={"invalid_choice": gettext("That team is gone. Choose another.")},
            )

    def names(self) -> list[forms.BoundField]:
        return [self[f"team_{place}"] for place in range(self.count)]

    def seats(self) -> list[tuple[Player, forms.BoundField]]:
        return [(player, self[f"seat_{number}"]) for number, player in self.players.items()]

    def clean(self) -> None:
        seen = set()
        for field in self.names():
            name = self.cleaned_data.get(field.name, "")
            if name and name.casefold() in seen:
                self.add_error(
                    field.name, gettext("This name is listed twice: %(name)s.") % {"name": name}
                )
            seen.add(name.casefold())

    def teams(self) -> dict[int, str]:
        data = self.cleaned_data
        return {number: data.get(f"team_{data[f'seat_{number}']}", "") for number in self.players}
