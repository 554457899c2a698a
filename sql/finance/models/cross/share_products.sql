-- One period's earnings per share times its shares, and the nearest of the results that the statement prints from the
-- net profit on. Preferred dividends and minorities make the shareholders' profit a row of its own.
with products as (
    select
        subject, column_number, rate.row_number, rate.period_end, rate.months, rate.item, rate.page, rate.box,
        rate.amount::double * shares.amount::double as product,
        rate.rounding::double * abs(shares.amount::double) + shares.rounding::double * (abs(rate.amount::double) + rate.rounding::double)
            as allowance
    from finance.column_figures as rate
    inner join finance.column_figures as shares using (subject, column_number)
    where (rate.item, shares.item) in (('eps', 'shares_basic'), ('eps_diluted', 'shares_diluted')) and shares.is_confirmed
),

results as (
    select subject, column_number, amount, rounding, label, item
    from finance.column_figures
    where statement = 'pl' and measure = 'money'
    qualify row_number >= min(row_number) filter (item in ('net_profit', 'net_profit_parent')) over (partition by subject)
)

select
    products.*, label, amount as profit,
    abs(product - amount::double) <= allowance + rounding::double as holds
from products
inner join results using (subject, column_number)
qualify row_number() over (
    partition by subject, column_number, products.item order by not holds, results.item is null, abs(product - amount::double), label
) = 1
