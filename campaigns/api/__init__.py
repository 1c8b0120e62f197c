"""The REST API of campaigns. Views read through selectors and write through services."""
