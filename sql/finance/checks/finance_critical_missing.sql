-- An extraction lacks revenue, net profit, total assets, total equity or operating cash flow, and its parts do not
-- give it. A proven page shows whether the report has it, and the tie then finds any missing row. A report may have no
-- revenue, so that is missed only where there is a gross profit; and a net assets layout may have no total assets.
-- severity: error
-- on: finance.key_figures
-- into: finance.reading_findings
with critical(statement, key_name, wording) as (
    values
        ('pl', 'revenue_net', 'revenue'), ('pl', 'net_profit', 'net profit'), ('bs', 'total_assets', 'total assets'),
        ('bs', 'total_equity', 'total equity'), ('cf', 'cfo', 'operating cash flow')
),

present as (
    select table_id as reading_id, flatten(list(list_concat(
        map_keys(figures),
        [
            if(total_assets is null and format in ('standard', 'insurance'), null, 'total_assets'),
            if(total_equity is null, null, 'total_equity')
        ]
    ))) as key_names
    from finance.table_columns
    left join finance.key_figures using (table_id, column_number)
    left join finance.bs_formats using (table_id, column_number)
    group by all
)

select
    reading_id,
    format(
        'No row gives {} ({}). Check that the pages hold the whole statement, and extract it again.', wording, key_name
    ) as message,
    key_name as expected,
    pages[-1] as page
from finance.readings
inner join critical using (statement)
inner join present using (reading_id)
anti join (select reading_id from finance.reading_ties where can_refute) using (reading_id)
where
    extractor is distinct from 'reader' and not list_contains(key_names, key_name)
    and (reading_id, key_name) not in (select (reading_id, item) from finance.reading_items where is_settled)
    and (key_name <> 'revenue_net' or list_contains(key_names, 'gross_profit'))
