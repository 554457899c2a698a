-- One row per name that a claim can give a survey: its id, else its bare stem, else its path. Accents are composed.
-- `survey_id` is null, and `failure` says why, where the name leads to no single survey that can be read.
with names as (
    select
        unnest([nfc_normalize(spelt) for spelt in [survey_id, string_split(survey_id, '/')[-1], path, full_path]]) as name,
        unnest([1, 2, 3, 4]) as remoteness,
        survey_id, path, metadata_hash, failure
    from seismic.surveys
),

closest as (
    select * from names
    qualify remoteness = min(remoteness) over (partition by name)
)

select
    name,
    if(count(*) = 1 and min(failure) is null, min(survey_id), null) as survey_id,
    if(count(*) = 1, min(path), null) as source_path,
    min(metadata_hash) as metadata_hash,
    if(
        count(*) = 1,
        min(failure) || '.',
        format('''{}'' names {} surveys. Choose from: {}.', name, count(*), string_agg(survey_id, ', ' order by survey_id))
    ) as failure
from closest
group by name
