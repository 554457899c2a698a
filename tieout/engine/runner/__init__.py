"""Runs the graph against DuckDB, and carries out repairs."""
