"""The organiser's page for giving titles."""
