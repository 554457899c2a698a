-- One extractor and field of a collection, with how its delivered values fared, whether or not they are in use.
-- columns: collection varchar, extractor varchar, field varchar, total bigint, verified bigint, flagged bigint
select
    collection, extractor, field,
    count(*) filter (counts) as total,
    count(*) filter (is_trusted(status)) as verified,
    count(*) filter (status = 'flagged') as flagged
from documents.readings
inner join documents.verdicts using (reading_id)
where origin = 'delivered'
group by all
order by all
