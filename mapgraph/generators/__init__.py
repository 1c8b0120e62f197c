"""Maps made from a seed, sized for a number of players."""
