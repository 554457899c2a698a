-- One period of a table. Two columns with one period are both in doubt, and so is a `named_year` until a page dates it.
with headed as (
    select
        table_id, generate_subscripts(content.columns, 1) as column_number, unnest(content.columns, max_depth := 2),
        statement
    from finance.tables
)

select
    table_id,
    column_number,
    heading,
    period_end,
    if(statement = 'bs', null, months) as months,
    has_day,
    weeks,
    year as named_year,
    coalesce(is_set_by_person, false) as is_set_by_person,
    quarter as printed_quarter,
    regexp_matches(heading, '(?i)restated|recast|\bas (adjusted|revised)|\b(revised|re-presented)') as is_restated,
    case
        when doubt is not null then doubt
        when period_end is null then 'it names no date'
        when months is null and statement <> 'bs' then 'it does not say how long the period is'
        when count(*) over (partition by table_id, period_end, months) > 1 then 'another column has the same period'
    end as doubt
from headed
