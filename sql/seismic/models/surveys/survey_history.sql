-- One row per usable survey, with the metadata that a run recorded for it before it became what it is now.
with recorded as (
    select attempt_id, created_at, subject, reading.metadata_hash, reading.geometry_hash, reading.facts
    from raw.seismic_attempts
    where action = 'record_metadata' and failure is null
),

compared as (
    select
        surveys.subject,
        surveys.survey_id,
        surveys.path,
        surveys.metadata_hash,
        surveys.geometry_hash,
        arg_max(concat(recorded.metadata_hash, recorded.geometry_hash), attempt_id)
            is not distinct from concat(surveys.metadata_hash, surveys.geometry_hash) as is_recorded,
        max(attempt_id) filter (
            where recorded.metadata_hash <> surveys.metadata_hash or recorded.geometry_hash <> surveys.geometry_hash
        ) as earlier_id
    from seismic.surveys as surveys
    left join recorded on surveys.subject = recorded.subject
    where surveys.failure is null
    group by surveys.subject, surveys.survey_id, surveys.path, surveys.metadata_hash, surveys.geometry_hash
)

select
    compared.subject,
    survey_id,
    path,
    compared.metadata_hash,
    compared.geometry_hash,
    md5(concat(compared.metadata_hash, earlier_id)) as basis,
    is_recorded,
    earlier.metadata_hash as earlier_hash,
    earlier.created_at as earlier_at,
    earlier.facts as earlier_facts
from compared
left join recorded as earlier on compared.earlier_id = earlier.attempt_id
