"""Reading map files."""
