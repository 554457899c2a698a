-- The fields do not fill the stated length. A varying length may stop short of the last plain fields, which are then
-- optional.
-- severity: error
-- on: ubx.layouts
-- into: ubx.structure_findings
with totals as (
    select
        layout_id,
        cast(sum(size_bytes * case when repeat = 'constant' then constant_count else 1 end) as bigint) as all_bytes,
        cast(
            sum(size_bytes * case when block = 0 then 1 when repeat = 'constant' then constant_count end) as bigint
        ) as least_bytes,
        count(*) filter (repeat in ('count_field', 'fill')) > 0 as repeats
    from ubx.layout_blocks
    group by layout_id
),

faults as (
    select
        layout_id,
        coalesce(length_text, length_bytes::varchar, base_length_bytes::varchar) as expected,
        least_bytes as found,
        case
            when length_bytes not in (least_bytes, all_bytes) and not repeats
                then format('the fields fill {} bytes', all_bytes)
            when length_bytes is not null and repeats then 'a group of varying length follows the fixed fields'
            when length_bytes is null
                and (base_length_bytes > least_bytes or repeats and base_length_bytes < fixed_bytes)
                then format('the fixed fields fill {} bytes', least_bytes)
            when len(group_sizes) = 1 and repeats and ubx_length_step(length_text) <> group_sizes[1]
                then format('its group has {} bytes', group_sizes[1])
        end as fault
    from ubx.layouts
    inner join totals using (layout_id)
)

select reading_id, format('The length is given as {}, but {}', expected, fault) as message, expected, found
from faults
inner join ubx.readings using (layout_id)
where fault is not null
