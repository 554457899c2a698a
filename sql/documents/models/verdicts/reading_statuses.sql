-- One reading with the weakest status of the values that count, and the same without those that are flagged.
with counts as (
    select
        reading_id,
        count(*) filter (counts and is_trusted(status)) as trusted_count,
        count(*) filter (counts and status = 'consistent') as consistent_count,
        count(*) filter (counts and status = 'unverified') as unverified_count,
        count(*) filter (status = 'flagged') as flagged_count,
        first(reason order by position, pointer) filter (status = 'flagged') as first_error,
        first(pointer || ': ' || reason order by status desc, position,
            pointer) filter (counts and status in ('consistent', 'unverified'))
            as first_doubt
    from documents.readings
    left join documents.verdicts using (reading_id)
    group by reading_id
)

select
    *,
    case
        when unverified_count > 0 or trusted_count + consistent_count + flagged_count = 0 then 'unverified'
        when consistent_count > 0 then 'consistent'
        else 'verified'
    end as status_of_rest,
    if(flagged_count > 0, 'flagged', status_of_rest) as status,
    case
        when first_doubt is not null
            then format('{:,} of {:,} values are verified. {}', trusted_count,
                trusted_count + consistent_count + unverified_count + flagged_count, first_doubt)
        when status_of_rest = 'verified' then 'Each value is printed in its own place.'
        else 'It has no value to check.'
    end as reason
from counts
