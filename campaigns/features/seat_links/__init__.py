"""A seat's personal link, which plays it with no account."""
