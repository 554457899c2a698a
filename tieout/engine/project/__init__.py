"""A user's folder: its settings, its domains and its input files."""
