-- Whether a printed table is evidence: it was read without doubt, and its offsets and length add up.
with sums as (
    select
        table_id,
        sum(probe_bytes) as computed_length,
        first(
            case
                when probe_bytes is null then format('the size of {} is unknown', name)
                when not fills_block then format('the group that holds {} is not as long as its fields', name)
                else format('{} is not printed at the offset where the rows above it end', name)
            end
            order by row_number
        ) filter (
            probe_bytes is null or not fills_block or printed_offset is distinct from computed_offset
        ) as row_fault
    from ubx.printed_rows
    group by table_id
)

select
    table_id,
    nullif(array_to_string(doubts, '; '), '') as doubt,
    coalesce(row_fault, case
        when definition.probe_length is distinct from coalesce(computed_length, 0)
            then format(
                'its fields do not add up to its length, {}', coalesce(definition.length_text, 'which is missing')
            )
    end) as arithmetic_fault,
    doubt is null and arithmetic_fault is null as is_proven
from ubx.printed_tables
left join sums using (table_id)
