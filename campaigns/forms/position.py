import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.selectors.situation import Situation
from campaigns.services.specs import Holding, Position
from mapgraph.board import Board
from mapgraph.sites import Site


class SectorsField(forms.CharField):
    """Sectors by id or by name, between commas."""

    def __init__(self, board: Board, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.board = board

    def clean(self, value: Any) -> list[str]:
        words = [word.strip() for word in re.split(r"[,;]", super().clean(value))]
        known = {name.casefold(): sector for sector, name in self.board.names.items()}
        known |= {sector.casefold(): sector for sector in self.board.sectors}
        sectors = []
        for word in filter(None, words):
            if word in self.board:
                sectors.append(word)
                continue
            # "3 4 5" is three sectors, unless one sector has that name.
            for part in [word] if word.casefold() in known else word.split():
                if part.casefold() not in known:
                    message = _("There is no sector “%(sector)s” on this map.") % {"sector": word}
                    raise forms.ValidationError(message)
                sectors.append(known[part.casefold()])
        return sectors


class PositionForm(forms.Form):
    def __init__(self, *args: Any, situation: Situation) -> None:
        super().__init__(*args)
        game, self.players = situation.game, list(situation.players.values())
        drawn = {sector.id for sector in situation.map.native.sectors if sector.site}
        built = [s for s, site in game.sites.items() if site == Site.BASTION and s not in drawn]
        self.fields["turn"] = forms.IntegerField(
            label=_("Turn to play next"),
            min_value=1,
            max_value=game.options.turns,
            initial=game.progress.turn,
        )
        self.fields["bastions"] = SectorsField(
            game.board, label=_("Bastions built"), initial=", ".join(game.board.ordered(built))
        )
        for player in self.players:
            held = ", ".join(game.board.ordered(game.holdings(player.number)))
            self.fields[f"sectors_{player.number}"] = SectorsField(
                game.board, label=_("Sectors"), initial=held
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

    def position(self) -> Position:
        """Of the fields that are good, so that a half-filled form can be previewed."""
        data = self.cleaned_data
        holdings = [
            Holding(
                n,
                data.get(f"sectors_{n}", []),
                data.get(f"played_{n}") or 0,
                data.get(f"won_{n}") or 0,
            )
            for n in (player.number for player in self.players)
        ]
        return Position(holdings, data.get("turn", 1), data.get("bastions", []))
