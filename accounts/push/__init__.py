"""Notices on a person's own devices, by web push."""
