-- One row per row of a P&L or cash flow that is a balance, and so is never subtracted.
with tree as (
    select subject, row_number, total_row from finance.in_use inner join finance.row_totals on reading_id = table_id
),

placed as (
    select
        subject,
        row_number,
        ' ' || finance_label_key(concat_ws(' ', canonical, label)) || ' ' as words,
        coalesce(canonical in ('cash_start', 'cash_end'), false) as is_cash,
        coalesce(finance_is_key_flow(statement, canonical), false) as is_key_flow,
        row_number > min(row_number) filter (where canonical in ('net_cash_change', 'cash_end'))
            over (partition by subject) as is_after_flows
    from (select * replace (coalesce(item, canonical) as canonical) from finance.named_rows)
    where statement != 'bs'
),

meanings as (
    select words, list(means) as means
    from (select distinct words from placed)
    inner join finance.balance_words on contains(words, ' ' || phrase || ' ')
    group by words
),

worded as (
    select
        placed.*,
        is_cash or (coalesce(list_contains(means, 'balance'), false) and not is_key_flow) as is_balance,
        means
    from placed
    left join meanings using (words)
),

-- What follows the net change is the make-up of cash, unless it or its total reads as a flow or reconciles profit.
flow_totals as (
    select subject, row_number as total_row
    from worded
    where is_key_flow or (list_contains(means, 'flow') and not is_balance)
    union
    select subject, total_row
    from worded
    inner join tree using (subject, row_number)
    anti join (select subject, row_number as total_row from worded where is_balance) using (subject, total_row)
    where is_after_flows and list_contains(means, 'reconciliation')
)

select subject, row_number
from worded
anti join (
    select subject, row_number from tree inner join flow_totals using (subject, total_row)
) using (subject, row_number)
where is_after_flows
union
select subject, row_number
from worded
where is_balance
