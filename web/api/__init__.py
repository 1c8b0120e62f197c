"""What every app's API views share. It knows nothing of any one app: start at `endpoint`."""
