"""Missions: their briefs, games at the table, and tournaments."""
