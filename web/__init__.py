"""The bottom: what every app's pages and API share. It knows nothing of any one app."""
