"""An evening at the club: its pairs, its results, its sheet and its projector."""
