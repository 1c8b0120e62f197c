"""`storyline`, under the names that 0.1.0 gave it."""

from campaigns.rules.storyline import Artefact, ArtefactInPlay, RuleText, Season, revealed_by

Relic = ArtefactInPlay

__all__ = ["Artefact", "Relic", "RuleText", "Season", "revealed_by"]
