"""Taking one's own data, and deleting one's account."""
