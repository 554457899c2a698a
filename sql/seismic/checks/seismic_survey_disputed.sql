-- Files with different metadata claim one survey id.
-- severity: error
-- on: seismic.surveys
-- into: qc_seismic.subject_findings
select
    subject,
    format('{} files claim the id {}, and they differ: {}. Rename or remove all but one.', len(paths), survey_id,
        array_to_string(paths, ', ')) as message
from seismic.surveys
where is_disputed
