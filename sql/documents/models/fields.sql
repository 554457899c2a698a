-- One field of a collection, with how many of its values have each status, and the labels that were learned for it.
-- columns: collection varchar, field varchar, verified bigint, repaired bigint, accepted bigint, consistent bigint,
-- columns: unverified bigint, flagged bigint, labels varchar[]
with counts as (
    select
        collection, field,
        count(*) filter (status = 'verified') as verified,
        count(*) filter (status = 'repaired') as repaired,
        count(*) filter (status = 'accepted') as accepted,
        count(*) filter (status = 'consistent') as consistent,
        count(*) filter (status = 'unverified') as unverified,
        count(*) filter (status = 'flagged') as flagged,
        hash(collection, field) as field_id
    from documents.values
    group by collection, field
),

learned as (
    select field_id, list(distinct label order by label) as labels from documents.label_votes where not is_hint group by all
)

select counts.* exclude (field_id), coalesce(labels, []) as labels
from counts
left join learned using (field_id)
order by collection, field
