"""The rules of a map campaign. Pure: a state, a move, the time and dice give a new state."""
