"""Tells CI and chat what the checks found."""
