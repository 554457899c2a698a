-- One row per survey. A VDS file hides a SEG-Y file of the same id, and copies with the same metadata count once.
-- `failure` says why a survey cannot be used: its file cannot be read, or different files claim its id.
-- columns: subject varchar, survey_id varchar, path varchar, full_path varchar, paths varchar[], format varchar,
-- columns: metadata_hash varchar, geometry_hash varchar, is_disputed boolean, failure varchar
with candidates as (
    select path, survey_id, full_path, format, metadata_hash, geometry_hash, failure
    from raw.seismic_surveys
    where record_number is not null
    qualify rank() over (partition by nfc_normalize(survey_id) order by format <> 'VDS') = 1
),

grouped as (
    select
        arg_min(candidates.survey_id, path) as survey_id,
        min(path) as path,
        arg_min(full_path, path) as full_path,
        list(path order by path) as paths,
        min(format) as format,
        min(metadata_hash) as metadata_hash,
        min(geometry_hash) as geometry_hash,
        arg_min(path || ' cannot be read: ' || failure, path) as unreadable,
        count(distinct metadata_hash) > 1 or count(distinct geometry_hash) > 1 as is_disputed
    from candidates
    group by nfc_normalize(candidates.survey_id)
)

select
    'seismic/survey/' || nfc_normalize(survey_id) as subject,
    survey_id,
    path,
    full_path,
    paths,
    format,
    metadata_hash,
    geometry_hash,
    is_disputed,
    if(is_disputed, 'different files claim the id ' || survey_id || ': ' || array_to_string(paths, ', '), unreadable)
        as failure
from grouped
