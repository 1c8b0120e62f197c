"""An evening at the club: its results, its sheet and its projector."""
