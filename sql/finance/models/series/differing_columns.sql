-- One row per column that differs from an earlier filing's, shown by its first key figure or else its first row.
with first_differing as (
    select *
    from finance.comparisons
    where differs
    qualify rank() over (partition by subject, column_number order by earlier_filing_month, earlier_subject) = 1
)

select
    *,
    format(
        '{} for {} is {} here and {} in {}{}',
        canonical, period_name, finance_figure(amount), finance_figure(earlier_amount), earlier_filing,
        case count(*) over of_column
            when 1 then ''
            when 2 then ', and 1 more figure differs'
            else format(', and {} more figures differ', count(*) over of_column - 1)
        end
    ) as description,
    is_confirmed and is_earlier_confirmed as is_restatement
from first_differing
window of_column as (partition by subject, column_number, is_confirmed and is_earlier_confirmed)
qualify row_number() over (
    of_column
    order by finance_is_key_flow(statement, canonical) or canonical in ('total_assets', 'total_equity') desc, row_number
) = 1
