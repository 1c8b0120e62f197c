"""Photos of battles."""
