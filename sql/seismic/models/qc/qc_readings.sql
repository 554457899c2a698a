-- One claim as it was made, one LLM's answer that bears a claim out, or one survey, which is its own source.
-- into: qc_seismic.readings
select
    subject, subject as reading_id, 'delivered' as origin, if(verdict = 'PASS', 'source', null) as support,
    concat_ws(' ', verdicts.message, proposals.message) as reason, path, line, source_path
from seismic.verdicts
left join seismic.proposals using (subject)

union all by name

select
    subject, attempt_id as reading_id, 'attempt' as origin, 'text' as support, proposals.message as reason,
    path, line, source_path
from seismic.proposals
inner join seismic.claims using (subject)
anti join seismic.withheld_claims using (subject)
where agrees

union all by name

select
    subject, subject as reading_id, 'delivered' as origin, 'source' as support,
    concat_ws(' ', format('Its metadata was read from {}.', path), hiding) as reason,
    failure is not null as is_empty, path, path as source_path
from seismic.surveys
left join seismic.hidden_files using (survey_id)
