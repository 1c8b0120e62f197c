"""An organiser's reminder to those who are awaited, and who is out of reach."""
