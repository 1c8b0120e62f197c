"""Year after year: a new campaign from an old one, and a person's campaigns with their places."""
