"""The campaign so far, told turn by turn."""
