-- One row per canonical name and column of a statement in use. A name whose rows cannot be told apart has none.
with compared as (
    select
        *,
        abs(2 * amount - sum(amount) over of_name) <= sum(rounding) over of_name as is_total_of_rest
    from finance.name_candidates
    window of_name as (partition by subject, column_number, canonical)
),

-- Rows in different sums: one that totals the others wins, then the one in the statement's main sum.
best as (
    select *
    from compared
    qualify rank() over (partition by subject, column_number, canonical order by is_total_of_rest desc, sum_size desc) = 1
),

-- A figure printed twice counts once.
settled as (
    select * exclude (sum_row, sum_size, is_total_of_rest, part_refs)
    from best
    window of_name as (partition by subject, column_number, canonical)
    qualify min(amount) over of_name = max(amount) over of_name and row_number = min(row_number) over of_name
)

select
    period_columns.*,
    settled.* exclude (subject, column_number),
    measure = 'money' and months is not null and balance_rows.row_number is null as is_flow
from settled
inner join finance.period_columns using (subject, column_number)
left join finance.balance_rows using (subject, row_number)
