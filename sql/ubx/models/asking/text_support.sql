-- One reading by an LLM, and what it states that the text of its pages lacks.
with answers as (
    select
        attempt_id as reading_id,
        action,
        reading.pages[1] as page,
        coalesce(reading.saw_consensus, false) as saw_consensus,
        reading.printed_row_count as printed_row_count,
        len(reading.fields) + len(flatten(list_transform(reading.groups, lambda g: g.fields))) as row_count,
        list_transform(list_filter(reading.sightings, lambda s: not s.is_in_text), lambda s: s.what) as unfound
    from raw.ubx_attempts
    where reading is not null and extractor not in ('reader', 'person')
)

select *, coalesce(len(unfound) = 0 and row_count >= printed_row_count, false) as is_supported
from answers
