-- A survey's metadata is not what it was when a run validated it earlier.
-- severity: warn
-- on: seismic.surveys
-- into: qc_seismic.subject_findings
with changed as (
    select
        subject,
        history.survey_id,
        earlier_at,
        list_transform(earlier_facts, lambda fact: seismic_fact_line(fact)) as earlier,
        list_transform(files.facts, lambda fact: seismic_fact_line(fact)) as present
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
