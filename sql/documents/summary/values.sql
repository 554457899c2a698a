-- The lines that end a run: how the values stand, and which fields and which extractor fail most.
with statuses as (
    select status, count(*) as total from documents.used_values where counts group by status
),

fields as (
    select format('{} {} ({:,})', collection, field, flagged) as text, flagged
    from documents.fields
    where flagged > 0
    order by flagged desc, collection, field
    limit 3
),

extractors as (
    select extractor, sum(flagged) as flagged, sum(total) as total, count(*) over () as extractor_count
    from documents.extractors
    group by extractor
)

select line
from (
    select 1, 'Values in documents: ' || string_agg(format('{:,} {}', total, status), ', ' order by total desc,
        status) || '.' from statuses
    union all
    select 2, 'Flagged most: ' || string_agg(text, ', ' order by flagged desc, text) || '.' from fields
    union all
    select 3, arg_max(format('The extractor {} is flagged most, in {:,} of {:,} values.', extractor, flagged, total),
        (flagged / total, extractor))
    from extractors
    where extractor_count > 1 and flagged > 0
) as lines(number, line)
where line is not null
order by number
