"""A club's own counters: setting them up, spending them, and their history."""
