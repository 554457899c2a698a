-- One version of a document's JSON that can be held against its pages: delivered, or from an attempt.
-- It `is_first_hand` if it was not made from another.
with versions as (
    select subject, reading_id, 'delivered' as origin, extractor, path, line, unnest(reading)
    from documents.extractions
    where reading is not null
    union all by name
    select subject, attempt_id as reading_id, 'attempt' as origin, extractor, unnest(reading)
    from qc_documents.standing_attempts
    where reading is not null
)

select versions.*, changes = [] and extractor <> 'person' or origin = 'delivered' as is_first_hand, collection, source_path
from versions
inner join documents.subjects using (subject)
where source_path is not null and problem is null and schema_problem is null and not is_disputed
