-- One row per line of the table of a statement that is exported and has no file of its own. Refs are named by position.
with written as (
    select subject
    from finance.in_use
    where origin != 'delivered'
),

slots as (
    select subject, row_number, column_number
    from (select distinct subject, row_number from finance.in_use_cells semi join written using (subject))
    inner join (select distinct subject, column_number from finance.in_use_cells) using (subject)
),

lines as (
    select
        subject,
        row_number,
        any_value(label) as label,
        any_value(canonical) as canonical,
        any_value(terms) as terms,
        string_agg(
            case when value is not null then finance_cell_text(value, decimals) when text != '' then '-' else '' end,
            ' | ' order by column_number
        ) as figures
    from slots
    left join finance.in_use_cells using (subject, row_number, column_number)
    group by all
),

named as (
    select
        *,
        array_to_string([if(term.sign < 0, '-', '+') || finance_ref_name(term.row_number) for term in terms], '') as formula
    from lines
)

select
    subject,
    row_number,
    format(
        '| {} | {} | {} | {} |',
        coalesce(finance_label_text(label), ''),
        coalesce(canonical, ''),
        concat_ws('=', finance_ref_name(row_number), nullif(ltrim(formula, '+'), '')),
        figures
    ) as line
from named
