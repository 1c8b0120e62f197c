"""The pages. They read through the selectors and write through the services."""
