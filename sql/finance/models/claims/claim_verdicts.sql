-- One claim, with its verdict and the figure that it rests on. A period that several filings print passes by any of them.
with best as (
    select *, count(distinct amount) filter (not is_item) over (partition by subject, statement_subject, months) > 1
        and not bool_or(is_item) over (partition by subject) as has_twins
    from finance.claim_matches
    where is_named and has_period
    qualify row_number() over (
        partition by subject order by not agrees, not has_digits, not is_item, months <> 12, method is not null, precedence, months, label
    ) = 1
),

others as (
    select
        subject,
        bool_or(is_named and may_have_period) as may_mean_next_year,
        bool_or(may_be_meant and has_period) as may_mean_other_item,
        arg_min(format(' The claimed value is {} for {}.', item, finance_period_name(period_end, months)), (item, period_end, months))
            filter (item is not null) as hint
    from finance.claim_matches
    where agrees and not is_coarse and not (is_named and has_period)
    group by subject
),

judged as (
    select
        claims.*, ticker, tickers, targets.item as standard_item, best as figure, hint,
        format(
            '{} of {} for {} is {}, {} page {} of {}.', coalesce(best.item, '"' || best.label || '"'), ticker,
            finance_period_name(best.period_end, best.months), concat_ws(' ', finance_figure(best.amount), best.currency),
            coalesce('by ' || method || ' from', 'on'), best.page, best.filing
        ) as fact,
        case
            when failure is not null then format('Line {} of {} is no claim: {}.', line, path, failure)
            when not_understood is not null then format('The claim was not understood: {}.', not_understood)
            when tickers is null then format('No report is of "{}".', company)
            when ticker is null then format('"{}" may be {}. Give the ticker.', company, array_to_string(tickers, ' or '))
            when best.subject is null and targets.item is null
                then format('"{}" is no standard item, and no trusted row of {} for {} has that label.', claims.item, ticker, period)
            when best.subject is null then format('{} has no trusted {} {} for {}.', ticker, scope, targets.item, period)
            when has_twins then format('Several rows of {} have the label "{}".', best.filing, best.label)
            when is_coarse then 'The value is rounded too far to tell. ' || fact
            when not agrees and has_digits then 'The value has the printed digits, and no scale. ' || fact
            when has_unsure_year or not agrees and may_mean_next_year
                then 'The year may be named for its start, so give its last day. ' || fact
            when not agrees and may_mean_other_item then 'Its item may be meant in two ways. ' || fact || hint
        end as doubt
    from finance.claims as claims
    inner join finance.claim_targets as targets using (subject)
    left join best using (subject)
    left join others using (subject)
)

select
    subject, id, company, item, period, value as claimed_value, path as claim_path, line, failure,
    case when doubt is not null then 'NOT_FOUND' when figure.agrees then 'PASS' else 'FAIL' end as verdict,
    coalesce(doubt, concat(fact, if(verdict = 'FAIL', hint, null))) as message,
    ticker, standard_item, figure.period_end, figure.months, figure.amount, figure.currency, figure.label, figure.filing,
    source_path as path, figure.page, figure.box
from judged
left join (select subject as statement_subject, source_path from finance.subjects) on figure.statement_subject = statement_subject
