-- One claim and a trusted figure of its company that it names, or that has its value. They agree if either rounds to
-- the other. A cost, or an item that is called a loss, may be claimed without its sign.
with claims as (
    select
        claims.* exclude (item), ticker, targets.item, words,
        if(regexp_matches(words, 'loss|deficit|used in') and not regexp_matches(words, 'profit|income|earnings|provided'), -abs(amount), amount)
            as signed
    from finance.claims as claims
    inner join finance.claim_targets as targets using (subject)
    where amount is not null and not_understood is null
),

compared as (
    select
        claims.subject, figures.subject as statement_subject,
        figures.* exclude (subject, ticker, scope, words, may_lack_sign, month_number, fiscal_year, quarter),
        figures.item is not distinct from claims.item and claims.item is not null as is_item,
        is_item or figures.words = claims.words and figures.item is null and coalesce(figures.statement = items.statement, true)
            as is_named,
        coalesce(claims.months = figures.months, figures.months is null or claims.period_end is not null or figures.months = 12)
        and case
            when claims.period_end is null then figures.quarter = coalesce(claims.quarter, claims.months // 3, 4)
            when has_day then abs(claims.period_end - figures.period_end) <= 7
            else finance_month(claims.period_end) = month_number or last_day(figures.period_end) = claims.period_end
        end as has_length,
        has_length and (claims.period_end is not null or claims.fiscal_year = figures.fiscal_year) as has_period,
        -- Many companies name a year that ends in January or February for its start, and a few one that ends in March.
        claims.period_end is null and (month_number - 3 * figures.quarter + 12) % 12 < 2 as has_unsure_year,
        has_length and claims.period_end is null and claims.fiscal_year + 1 = figures.fiscal_year
        and (month_number - 3 * figures.quarter + 12) % 12 < 3 as may_have_period,
        (claims.item, figures.item) in (('net_profit', 'net_profit_parent'), ('eps', 'eps_diluted'))
        and not regexp_matches(claims.words, 'basic|includ|total') as may_be_meant,
        abs(if(may_lack_sign and figures.amount < 0 and signed > 0, -signed, signed) - figures.amount) as gap,
        coalesce(
            claims.currency = figures.currency or claims.currency = '$' and regexp_matches(figures.currency, 'D$|MXN|BRL'), true
        ) as has_currency,
        gap <= greatest(half_unit, rounding) and has_currency as agrees,
        agrees and gap > greatest(0.05 * abs(figures.amount), rounding) as is_coarse,
        not has_scale and scale > 1 and abs(abs(signed) * scale - abs(figures.amount)) <= half_unit * scale as has_digits
    from claims
    inner join finance.claim_figures as figures using (ticker, scope)
    left join finance.items as items on claims.item = items.item
)

select * from compared
where is_named and (has_period or may_have_period) or agrees and not is_coarse and item is not null and (is_named or has_period)
