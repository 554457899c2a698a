-- One extractor and field of a collection, with how its own values fared, whether or not they are in use. An answer is
-- `known` if the value in use is trusted, or is one that a person set. The extractor is `correct` if it has that value
-- at the same pointer, or verified at the same place on the page.
-- columns: collection varchar, extractor varchar, field varchar, total bigint, verified bigint, flagged bigint,
-- columns: known bigint, correct bigint
with own as (
    select collection, subject, extractor, reading_id from documents.first_readings inner join documents.subjects using (subject)
),

counts as (
    select
        collection, extractor, field,
        count(*) filter (counts) as total,
        count(*) filter (is_trusted(status)) as verified,
        count(*) filter (status = 'flagged') as flagged
    from own
    inner join documents.verdicts using (reading_id)
    group by all
),

answers as (
    select subject, pointer, field, coalesce(value, 'null') as value, page, box
    from documents.used_values
    where (is_trusted(status) or is_set_by_person and status <> 'flagged') and cause not in ('row_missing', 'row_invented')
),

given as (
    select reading_id, pointer, field, value, page, box, status from documents.verdicts semi join own using (reading_id)
),

wrong as (
    select collection, extractor, field, count(*) as wrong_count
    from own
    inner join answers using (subject)
    anti join given using (reading_id, pointer, value)
    anti join (from given where status = 'verified') as moved using (reading_id, field, value, page, box)
    where value <> 'null' or (reading_id, pointer) in (select reading_id, pointer from given where value is not null)
    group by all
),

known as (
    select collection, extractor, field, count(*) as known from own inner join answers using (subject) group by all
)

select
    collection, extractor, field, coalesce(total, 0) as total, coalesce(verified, 0) as verified, coalesce(flagged, 0) as flagged,
    coalesce(known, 0) as known, coalesce(known - coalesce(wrong_count, 0), 0) as correct
from counts
full join known using (collection, extractor, field)
left join wrong using (collection, extractor, field)
order by all
