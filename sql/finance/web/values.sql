-- One cell of the statement, with the total that bears it out. A single answer has only itself.
with cells as (
    select * from finance.facts where subject = $subject
),

reading as (
    select any_value(reading_id) as reading_id from cells
),

sums as (
    select
        column_number, unnest(list_append(part_rows, row_number)) as row_number, row_number as total_row, holds,
        coalesce('"' || nullif(label, '') || '"', 'an unlabelled total') as total
    from finance.table_sums
    where table_id = (from reading)
),

supports as (
    select row_number, column_number, string_agg(
        if(row_number = total_row, 'Its parts', 'It is part of ' || total || ', whose parts') || if(holds, ' add up.', ' do not add up.'),
        ' ' order by total_row
    ) as support
    from sums
    group by all
),

sources as (
    select ties.row_number, column_number, lines.line, coalesce(signs.sign, printed.sign) * source_value as as_printed
    from (from finance.cell_ties where reading_id = (from reading)) as ties
    inner join finance.table_rows as lines on source_id = lines.table_id and source_row = lines.row_number
    inner join finance.table_rows as printed on ties.reading_id = printed.table_id and ties.row_number = printed.row_number
    left join finance.reading_signs as signs on (ties.reading_id, ties.row_number) = (signs.reading_id, signs.row_number)
)

select
    position, name, used.printed, used.status, used.reason, used.page, used.box,
    if(cells.value is null, '-', format('{:,.' || greatest(decimals, 0) || 'f}', cells.value::double)) as value,
    coalesce(nullif(label, ''), '(total)') as title, section as group_title, heading, row_number, column_number, is_total,
    concat_ws(' ', format('That is {:,.0f}{}.', if(scale > 1, amount::double, null), concat(' ' || currency)), support) as support,
    {'row': row_number::varchar, 'column': column_number::varchar} as target,
    coalesce(regexp_replace(as_printed::varchar, '\.0*$|(\.\d*[1-9])0+$', '\1'), text) as entry, 'figure' as kind,
    sources.line
from (from qc_finance.used_values where subject = $subject) as used
inner join cells on position = row_number * 1000 + column_number
left join supports using (row_number, column_number)
left join sources using (row_number, column_number)
union all by name
select position, name, value, printed, status, reason, page, box, true as is_fixed
from qc_finance.used_values
where subject = $subject and subject ^@ 'finance/claims/'
order by position
