"""A Discord channel that follows the journal."""
