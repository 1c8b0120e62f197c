"""What every set of rules shares: dice, refusals and bounded text. No Django here."""
