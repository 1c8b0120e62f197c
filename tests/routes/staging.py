from django.urls import get_resolver, reverse

from tests.atlas.maps import library_arguments
from tests.missions.tables import table_arguments
from tests.missions.tournaments import tournament_arguments
from tests.routes.own_missions import mission_arguments
from tests.routes.pages import arguments


def address(page, club):
    """Makes the map, table, mission or tournament that the page is about."""
    known = arguments(club)
    pattern, parameters = get_resolver().reverse_dict[page.name][0][0]
    if pattern.startswith("tables/") or pattern == "missions/%(slug)s/table/":
        known |= table_arguments()
    if pattern.startswith("maps/"):
        known |= library_arguments(club.organiser)
    known |= mission_arguments(pattern, club.organiser)
    if pattern.startswith("tournaments/"):
        known |= tournament_arguments(club.organiser, page.name)
    return reverse(page.name, args=[known[name] for name in parameters])
