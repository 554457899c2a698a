-- One row per line of a claim file. `failure` says why it cannot be checked: the line is broken, or it names no single
-- survey that can be read. Where an id is used again, the later subjects also name their file and line.
with lines as (
    select *, nfc_normalize('seismic/' || parse_filename(path, true) || '/' || coalesce(id, line::varchar)) as wanted
    from raw.seismic_claims
    where record_number is not null
),

unknown as (
    select distinct survey_id as name from lines where nfc_normalize(survey_id) not in (select name from seismic.survey_names)
),

nearest as (
    select name, min_by(survey_id, (-jaro_winkler_similarity(lower(name), lower(survey_id)), survey_id), 3) as names
    from unknown
    inner join seismic.surveys on jaro_winkler_similarity(lower(name), lower(survey_id)) > 0.6
    group by name
)

select
    wanted || if(row_number() over (partition by wanted order by path, line) = 1, '', format(' ({}:{})', nfc_normalize(path), line)) as subject,
    path,
    line,
    coalesce(id, line::varchar) as id,
    coalesce(known.survey_id, lines.survey_id) as survey_id,
    claim_key,
    claimed_value,
    validation_type,
    source_path,
    lines.failure is not null as is_broken,
    case
        when is_broken then format('Line {} of {} is not a claim: {}.', line, path, lines.failure)
        when known.name is not null then known.failure
        else format('There is no survey ''{}''. ', lines.survey_id)
            || coalesce('The nearest names are ' || array_to_string(names, ', ') || '.', 'No known survey has a name like it.')
    end as failure,
    md5(concat_ws('|', lines.survey_id, claim_key, claimed_value, metadata_hash)) as basis
from lines
left join seismic.survey_names as known on nfc_normalize(lines.survey_id) = known.name
left join nearest on lines.survey_id = nearest.name
