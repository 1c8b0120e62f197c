"""Finding a picture's regions with no help. A server imports only `capped` and `reading`."""
