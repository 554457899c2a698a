-- One row per figure that is about a thousand or a million times its neighbours, or as much smaller.
with sizes as (
    -- Revenue by the month, and each column's largest figure: other rows may swing that much by themselves.
    select
        subject, ticker, scope, statement, filing, column_number, month_number, period_name, canonical, amount, page,
        is_confirmed,
        abs(amount)::double / coalesce(nullif(months, 0), 1) as size,
        unnest([
            case when row_number() over (partition by subject, column_number order by abs(amount) desc, row_number) = 1
                then 'largest' end,
            case when canonical = 'revenue_net' then canonical end
        ]) as yardstick
    from finance.figures
    where is_sound and measure = 'money' and amount != 0
),

pairs as (
    select
        own.*,
        other.amount as other_amount,
        other.period_name || ' in ' || other.filing as other_name,
        other.is_confirmed as is_other_confirmed,
        abs(own.month_number - other.month_number) as distance,
        round(abs(log10(own.size / other.size))) in (3, 6) as is_jump
    from sizes as own
    inner join sizes as other using (ticker, scope, statement, yardstick)
    where distance <= 24 and (own.subject, own.column_number) != (other.subject, other.column_number)
        and other.subject not in (select subject from finance.unit_changes where is_outvoted)
    -- A wrong unit moves all of a statement's columns, so its own count only where there is no other.
    qualify rank() over (partition by own.subject, own.column_number, yardstick order by own.subject = other.subject) = 1
),

jumps as (
    select
        subject, column_number, yardstick, canonical, period_name, amount, page, is_confirmed,
        first(other_amount order by distance, other_name) filter (where is_jump) as other_amount,
        first(other_name order by distance, other_name) filter (where is_jump) as other_name
    from pairs
    group by all
    having coalesce(avg(is_jump::integer) filter (where is_other_confirmed), avg(is_jump::integer)) > 0.5
)

select
    *,
    format(
        '{} for {} is {}, but {} has {}',
        canonical, period_name, finance_figure(amount), other_name, finance_figure(other_amount)
    ) as description
from jumps
qualify row_number() over (partition by subject order by is_confirmed, column_number, yardstick) = 1
