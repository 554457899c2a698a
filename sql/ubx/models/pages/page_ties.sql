-- One reading, the table that it is held against, and the page's verdict. A proven table `confirms` or `refutes`.
-- One that was read clearly but does not add up is a `misprint` if a delivered reading, or a person's, has the same
-- cells. Otherwise the reader is `unsure`. An attempt is held against its subject's table.
with nearest as (
    select comparisons.*
    from ubx.table_comparisons as comparisons
    left join ubx.table_subjects as subjects using (subject)
    where origin <> 'attempt' or comparisons.table_id = subjects.table_id
    qualify row_number() over (
        partition by reading_id
        order by closeness, comparisons.table_id is distinct from subjects.table_id, comparisons.table_id
    ) = 1
),

cells as (
    select layout_id, list([block, byte_offset, size_bytes] order by row_number) as places
    from ubx.layout_fields
    group by layout_id
),

stated as (
    select layout_id, md5(concat_ws('|', length_bytes, base_length_bytes, places::varchar)) as cells_hash
    from ubx.layouts
    left join cells using (layout_id)
)

select
    reading_id,
    table_id,
    table_layout_id,
    pages[1] as page,
    differences,
    case
        when nearest.layout_id is null then 'unsure'
        when is_proven then case when closeness = 0 then 'confirms' else 'refutes' end
        when doubt is null and closeness = 0 and found.cells_hash = printed.cells_hash
            and (readings.origin = 'delivered' or extractor = 'person') then 'misprint'
        else 'unsure'
    end as verdict
from nearest
inner join ubx.readings as readings using (reading_id)
inner join ubx.printed_tables using (table_id)
inner join ubx.table_proofs using (table_id)
left join stated as found on nearest.layout_id = found.layout_id
inner join stated as printed on table_layout_id = printed.layout_id
