"""The two sides of a battle agreeing when to play it."""
