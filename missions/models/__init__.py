from missions.models.own import OwnMission
from missions.models.tables import Table, TableEntry
from missions.models.tournaments import Round, Tournament

__all__ = ["OwnMission", "Round", "Table", "TableEntry", "Tournament"]
