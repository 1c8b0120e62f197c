"""The rules of lists and of the strategic phase, as pure functions. No Django here."""
