import re
from collections import Counter
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.selectors.situation import Situation
from campaigns.services.specs import Holding, Position
from mapgraph.board import Board
from mapgraph.standard_sites import STARTING_SITE

SEPARATORS = re.compile(r"[,;]")


def sector_labels(board: Board) -> dict[str, str]:
    """Each sector as the map names it. Namesakes are told apart by their ids."""
    names = {s: " ".join(SEPARATORS.sub(" ", name).split()) for s, name in board.names.items()}
    uses = Counter(name.casefold() for name in names.values())
    return {
        sector: name
        if name and uses[name.casefold()] == 1
        else f"{name} ({SEPARATORS.sub(' ', sector)})".strip()
        for sector, name in names.items()
    }


class SectorsField(forms.CharField):
    """Sectors between commas: by their labels, or failing that by id."""

    def __init__(self, labels: dict[str, str], held: list[str], **kwargs: Any) -> None:
        super().__init__(required=False, initial=", ".join(labels[s] for s in held), **kwargs)
        self.labels = labels

    def clean(self, value: Any) -> list[str]:
        words = [word.strip() for word in SEPARATORS.split(super().clean(value))]
        known = {sector.casefold(): sector for sector in self.labels}
        known |= {label.casefold(): sector for sector, label in self.labels.items()}
        known |= {label: sector for sector, label in self.labels.items()}
        sectors = []
        for word in filter(None, words):
            # "3 4 5" is three sectors, unless one sector has that name.
            for part in [word] if word.casefold() in known else word.split():
                if part.casefold() not in known:
                    raise forms.ValidationError(self._unknown(word))
                sectors.append(known.get(part) or known[part.casefold()])
        return sectors

    def _unknown(self, word: str) -> str:
        if any(
            label.casefold().startswith(f"{word.casefold()} (") for label in self.labels.values()
        ):
            return _("Several sectors are called “%(sector)s”. Tap yours on the map.") % {
                "sector": word
            }
        return _("There is no sector “%(sector)s” on this map.") % {"sector": word}


class PositionForm(forms.Form):
    def __init__(self, *args: Any, situation: Situation) -> None:
        super().__init__(*args)
        game, self.players = situation.game, list(situation.players.values())
        self.labels = sector_labels(game.board)
        drawn = {sector.id for sector in situation.map.native.sectors if sector.site}
        built = [s for s, site in game.sites.items() if site == STARTING_SITE and s not in drawn]
        self.fields["turn"] = forms.IntegerField(
            label=_("Turn to play next"),
            min_value=1,
            max_value=game.options.turns,
            initial=game.progress.turn,
        )
        self.fields["bastions"] = SectorsField(
            self.labels, game.board.ordered(built), label=_("Bastions built")
        )
        for player in self.players:
            held = game.board.ordered(game.holdings(player.number))
            self.fields[f"sectors_{player.number}"] = SectorsField(
                self.labels, held, label=_("Sectors")
            )
            for name, label in (("played", _("Battles played")), ("won", _("Battles won"))):
                self.fields[f"{name}_{player.number}"] = forms.IntegerField(
                    label=label,
                    min_value=0,
                    max_value=1000,
                    required=False,
                    initial=getattr(player, name),
                )

    def rows(self) -> list[dict[str, object]]:
        return [
            {
                "player": p,
                **{name: self[f"{name}_{p.number}"] for name in ("sectors", "played", "won")},
            }
            for p in self.players
        ]

    def _played(self, player: int) -> int:
        """Left empty, it is the battles won."""
        played = self.cleaned_data.get(f"played_{player}")
        return int(self.cleaned_data.get(f"won_{player}") or 0 if played is None else played)

    def position(self) -> Position:
        """Of the fields that are good, so that a half-filled form can be previewed."""
        data = self.cleaned_data
        holdings = [
            Holding(
                n,
                data.get(f"sectors_{n}", []),
                self._played(n),
                data.get(f"won_{n}") or 0,
            )
            for n in (player.number for player in self.players)
        ]
        return Position(holdings, data.get("turn", 1), data.get("bastions", []))
