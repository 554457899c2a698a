"""The repairs that finance triage can ask for."""

from tieout.engine.domain import Repair

REPAIRS: dict[str, Repair] = {}
