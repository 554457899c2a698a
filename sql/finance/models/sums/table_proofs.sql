-- One table, and whether it proves itself: it was read without doubt, it reaches its last line, every money row above
-- that line is in a sum, and every sum and identity holds.
with endings as (
    select
        table_id,
        max(row_number) filter (is_in_sum and case statement
            when 'pl' then key_name in ('net_profit', 'net_profit_parent')
            when 'cf' then key_name in ('cash_end', 'net_cash_change')
            else is_total
        end) as last_row,
        bool_or(key_name = 'cash_start') and not bool_or(key_name = 'cash_end') as lacks_closing_cash
    from finance.tables
    inner join finance.table_rows using (table_id)
    group by table_id
),

loose as (
    select table_id, arg_min(label, row_number) as loose_label
    from finance.table_rows
    inner join endings using (table_id)
    where not is_in_sum and not is_memo and measure = 'money' and len(figures) > 0 and row_number < last_row
    group by table_id
),

arithmetic as (
    select table_id, bool_and(holds) as closes, bool_or(is_identity) as has_identity
    from (
        select table_id, holds, false as is_identity from finance.table_sums
        union all
        select table_id, holds, true from finance.identities
    )
    group by table_id
)

select
    table_id,
    coalesce(not closes, false) as has_failing_sum,
    case
        when len(content.doubts) > 0 then rtrim(content.doubts[1], '.')
        when last_row is null or closes is null or lacks_closing_cash then 'no sum leads to its last line'
        when statement = 'bs' and not has_identity then 'its two sides were not both found'
        when loose_label is not null then finance_row_name(loose_label) || ' is in no sum'
    end as incompleteness,
    coalesce(incompleteness, if(has_failing_sum, 'it does not add up', null)) as doubt
from finance.tables
left join endings using (table_id)
left join loose using (table_id)
left join arithmetic using (table_id)
