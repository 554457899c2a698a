-- One survey, as sql/qc takes it. It is its own source, so it is verified once it has been read.
-- into: qc.domain_subjects
select
    subject,
    if(failure is null, 'verified', 'flagged') as status,
    coalesce(failure, 'Its metadata was read from ' || surveys.path) || '.' as reason,
    status as delivered_status,
    coalesce(history.basis, md5(failure)) as basis,
    false as is_extractable
from seismic.surveys as surveys
left join seismic.survey_history as history using (subject)
