"""Turning what an organiser draws over a picture into sectors. Units are the picture's pixels."""
