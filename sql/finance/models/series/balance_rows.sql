-- One row per row of a P&L or cash flow that is a balance, and so is never subtracted.
with patterns as (
    select
        string_agg(pattern, '|') filter (where means = 'balance') as balance_pattern,
        string_agg(pattern, '|') filter (where means = 'flow') as flow_pattern
    from finance.balance_words
),

worded as (
    select
        named_rows.*,
        lower(concat_ws(' ', replace(canonical, '_', ' '), label)) as words,
        coalesce(canonical in ('cash_start', 'cash_end'), false) as is_cash,
        regexp_matches(words, balance_pattern) as has_balance_word,
        regexp_matches(words, flow_pattern) as has_flow_word,
        row_number > min(row_number) filter (where canonical in ('net_cash_change', 'cash_end'))
            over (partition by subject) as is_after_flows
    from finance.named_rows, patterns
    where statement != 'bs'
),

-- What follows the net change is the make-up of cash, unless it or its total reads as a flow.
flows as (
    select row_totals.subject, row_totals.row_number
    from finance.row_totals
    inner join worded on row_totals.subject = worded.subject and row_totals.total_row = worded.row_number
    where finance_is_key_flow(statement, canonical) or (has_flow_word and not (is_cash or has_balance_word))
)

select subject, row_number
from worded
where is_cash or (has_balance_word and not coalesce(finance_is_key_flow(statement, canonical), false))
union
select subject, row_number
from worded
anti join flows using (subject, row_number)
where is_after_flows
