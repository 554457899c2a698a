-- One row per axis of a survey. `first` and `last` are in stored order, so `step` may be negative.
-- columns: survey_id varchar, name varchar, role varchar, dimension bigint, unit varchar, first double, last double,
-- columns: count bigint, step double
with listed as (
    select surveys.survey_id, unnest(files.axes) as axis
    from seismic.surveys as surveys
    inner join raw.seismic_surveys as files using (path)
    where surveys.failure is null
)

select survey_id, axis.name, axis.role, axis.dimension, axis.unit, axis.first, axis.last, axis.count, axis.step
from listed
