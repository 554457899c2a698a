"""Dagster assets, checks, sensors and jobs."""
