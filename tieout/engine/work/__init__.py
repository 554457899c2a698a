"""Reads input files in worker processes, and caches the results."""
