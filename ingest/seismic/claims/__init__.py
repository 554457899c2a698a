"""Claims about surveys, as attributes, values and units. SQL compares them with the facts.

A call is `call_claim(survey_id, claimed_metadata, validation_type)`, which gives one row of `raw.seismic_claims`.
`seismic.value_verdicts` then has one row for each inner value, in the order of `part_number`, with `claim_key`,
`claimed_value` and `actual_value` (both JSON), `verdict`, `message` and `evidence`.
"""

from tieout.ingest.seismic.claims.lines import call_claim, read_claims
from tieout.ingest.seismic.claims.meaning import understand
from tieout.ingest.seismic.limits import MOST_LEVELS, MOST_VALUES

__all__ = ["MOST_LEVELS", "MOST_VALUES", "call_claim", "read_claims", "understand"]
