from missions.models.own import OwnMission
from missions.models.tables import Table, TableEntry

__all__ = ["OwnMission", "Table", "TableEntry"]
