-- One survey, as sql/qc takes it. It is its own source, so it is verified once it has been read.
-- into: qc.domain_subjects
with hidden as (
    select survey_id, string_agg(files.path, ', ' order by files.path) as hidden_paths
    from raw.seismic_surveys as files
    inner join seismic.surveys as surveys using (survey_id)
    where files.format <> surveys.format
    group by survey_id
)

select
    subject,
    if(failure is null, 'verified', 'flagged') as status,
    coalesce(failure, 'Its metadata was read from ' || surveys.path) || '.'
        || coalesce(' It has the id of ' || hidden_paths || ', which is not used.', '') as reason,
    status as delivered_status,
    coalesce(history.basis, md5(failure)) as basis,
    false as is_extractable
from seismic.surveys as surveys
left join hidden using (survey_id)
left join seismic.survey_history as history using (subject)
