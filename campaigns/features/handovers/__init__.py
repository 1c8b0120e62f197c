"""Giving a seat to someone else."""
