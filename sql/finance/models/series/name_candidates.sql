-- One row per name, column, sum and block: the name's parts there, added. A dash is no value.
select
    subject,
    column_number,
    parts.canonical,
    sum_row,
    -- A balance sheet has two main sums, and neither outranks the other.
    any_value(if(parts.statement = 'bs', least(sum_size, 2), sum_size)) as sum_size,
    min(row_number) as row_number,
    list(row_number order by row_number) as row_numbers,
    string_agg(parts.label, ' + ' order by row_number) as label,
    string_agg(split_part(parts.ref, '=', 1), '+' order by row_number) as part_refs,
    if(count(*) = 1, any_value(parts.ref), part_refs) as ref,
    count(*) > 1 or bool_or(parts.is_total) as is_calculated,
    arg_min(parts.measure, row_number) as measure,
    sum(sign * value) as value,
    sum(sign * amount) as amount,
    sum(rounding) filter (where value is not null) as rounding,
    bool_and(coalesce(is_confirmed, false)) filter (where value is not null) as is_confirmed,
    min(currency) as currency,
    min(page) as page
from finance.name_parts as parts
inner join finance.in_use_cells using (subject, row_number)
group by subject, column_number, parts.canonical, sum_row, parts.block
having count(value) > 0
