"""The owner's Site page: the public address, mail, and the site's health."""
