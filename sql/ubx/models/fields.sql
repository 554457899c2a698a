-- One field of a definition. Block 0 is the fixed part, and `byte_offset` counts from the start of the block.
-- Where a page confirms the definition, the unit is the page's.
-- stored: never
-- columns: subject varchar, block bigint, name varchar, byte_offset bigint, data_type varchar, count bigint,
-- columns: unit varchar
with used as (
    select subject, layout_id, case when is_on_page then table_layout_id else layout_id end as unit_layout_id
    from ubx.subjects
    left join ubx.page_ties using (reading_id)
)

select subject, unnest(fields, recursive := true)
from (select subject, fields from used inner join ubx.field_lists using (layout_id, unit_layout_id) order by subject)
