"""The number of players, carried between the generator, the editor and a new campaign."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from atlas.forms import PlayersForm

KEY = "players_for_maps"


def remember_players(request: HttpRequest, entered: object) -> None:
    with suppress(ValidationError):
        players = PlayersForm.base_fields["players"].clean(entered)
        if players != request.session.get(KEY):
            request.session[KEY] = players


def remembered_players(request: HttpRequest, field: str = "players") -> dict[str, int]:
    """As a form's initial data."""
    return {field: request.session[KEY]} if KEY in request.session else {}
