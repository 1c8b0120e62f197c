"""Each person's battles and deadlines, for a calendar program."""
