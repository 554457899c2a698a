-- One column of a table, with its named figures in a map. Where rows share a name, the last total stands for it; with
-- no total, rows with different figures are added.
with named as (
    select table_id, column_number, key_name, row_number, is_total, coalesce(value, 0) as value, half_unit
    from finance.table_rows
    inner join finance.table_cells using (table_id, row_number)
    where key_name is not null and measure = 'money'
),

chosen as (
    select
        table_id,
        column_number,
        key_name,
        coalesce(arg_max(value, row_number) filter (is_total), sum(distinct value)) as value,
        coalesce(max(row_number) filter (is_total), min(row_number)) as row_number,
        max(half_unit) as half_unit
    from named
    group by all
)

select
    table_id,
    column_number,
    map(list(key_name), list(value)) as figures,
    map(list(key_name), list(row_number)) as row_numbers,
    max(half_unit) as half_unit
from chosen
group by all
