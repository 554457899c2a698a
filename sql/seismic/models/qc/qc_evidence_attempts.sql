-- One record of a survey's metadata, which repairs nothing.
-- into: qc.evidence_attempts
select attempt_id, 'recorded' as outcome from raw.seismic_attempts where action = 'record_metadata'
