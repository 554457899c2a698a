-- One message table of a manual, as the reader found it. Its subject is the one that it stands for where no extraction
-- covers it; tables that share a name are numbered in printed order (#1, #2).
with tables as (
    select
        manuals.manual,
        manuals.source_path,
        unnest(files.tables) as printed,
        generate_subscripts(files.tables, 1) as table_number
    from ubx.manuals as manuals
    inner join raw.ubx_manuals as files on manuals.source_path = files.path
)

select
    format('{}:{}', source_path, table_number) as table_id,
    manual,
    source_path,
    table_number,
    printed.definition.name as message,
    ubx_message_key(message) as message_key,
    format('ubx/{}/{}', manual, message) || case
        when count(*) over namesakes > 1 then '#' || row_number() over (namesakes order by table_number) else ''
    end as subject,
    printed.definition.pages as pages,
    printed.doubts as doubts,
    printed.has_bit_rows as has_bit_rows,
    printed.definition as definition,
    ubx_layout(printed.definition) as layout,
    ubx_layout_id(layout) as layout_id
from tables
window namesakes as (partition by manual, ubx_message_key(printed.definition.name))
