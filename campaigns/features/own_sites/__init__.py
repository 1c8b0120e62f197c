"""The form for a club's own kinds of site: a campaign's, or those of a map in the library."""
