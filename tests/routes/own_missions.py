from missions.services import own
from missions.writing import Draft


def mission_arguments(pattern, organiser):
    """The slug for an address that names a mission, which is the organiser's own."""
    if pattern.startswith("own-missions/") or pattern == "missions/%(slug)s/":
        return {"slug": own.write(organiser, Draft("Raid")).slug}
    return {}
