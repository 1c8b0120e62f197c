"""An organiser's library of maps."""
