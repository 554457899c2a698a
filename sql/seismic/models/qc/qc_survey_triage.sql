-- One survey that needs a person, or whose metadata the next run will record so that a change can be noticed.
-- into: qc.domain_triage
select
    subject,
    if(is_disputed, 'disputed_id', 'unreadable_file') as diagnosis,
    'flag_review' as action,
    1.0::double as confidence,
    concat_ws('. ', failure, hiding) as details,
    false as reader_can_try,
    false as llm_can_try,
    false as is_routine
from seismic.surveys
left join seismic.hidden_files using (survey_id)
where failure is not null

union all

select subject, 'metadata_not_recorded', 'record_metadata', 1.0, 'No run has recorded this metadata yet.', true, false, true
from seismic.survey_history
cross join settings.repair
where not is_recorded and use_reader and max_attempts > 0
