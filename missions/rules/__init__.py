"""Each game's mechanics, as pure modules behind `tracker.Tracker`. No Django here."""
