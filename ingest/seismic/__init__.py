"""Seismic surveys, and the claims that are made about them."""
