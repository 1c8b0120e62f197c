from missions.models.tables import Table, TableEntry

__all__ = ["Table", "TableEntry"]
