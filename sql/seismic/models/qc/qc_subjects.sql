-- One claim or survey.
-- into: qc_seismic.subjects
-- stored: never
select subject, basis from seismic.claims
union all
select subject, coalesce(basis, md5(failure)) from seismic.surveys left join seismic.survey_history using (subject)
