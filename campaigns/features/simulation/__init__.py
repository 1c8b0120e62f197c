"""“Try this set-up”: bots play it many times."""
