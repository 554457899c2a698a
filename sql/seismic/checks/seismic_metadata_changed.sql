-- A survey's metadata is not what it was when a run validated it earlier.
-- severity: warn
-- on: seismic.surveys
-- into: qc_seismic.subject_findings
with changed as (
    select
        subject,
        history.survey_id,
        earlier_at,
        [seismic_fact_line(fact) for fact in earlier_facts if fact.derived is not true] as earlier,
        [seismic_fact_line(fact) for fact in files.facts if not fact.derived] as present
    from seismic.survey_history as history
    inner join raw.seismic_surveys as files using (path)
    where earlier_hash is not null
)

select
    subject,
    format('The metadata of {} has changed since it was validated on {}. Answers given before may no longer hold.',
        survey_id, earlier_at::date) as message,
    array_to_string(list_filter(earlier, lambda line: not list_contains(present, line)), '; ') as expected,
    array_to_string(list_filter(present, lambda line: not list_contains(earlier, line)), '; ') as found
from changed
