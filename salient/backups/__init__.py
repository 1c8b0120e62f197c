"""A whole SQLite site in one file, made and put back while the site runs."""
