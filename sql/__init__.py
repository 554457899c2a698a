"""The SQL models, checks and exports, as package data."""
