-- One row per quarter's figure and method that has all of its terms.
with restated as (
    select distinct ticker, scope, statement, year_month, quarter, preference, canonical
    from finance.quarter_terms as early
    inner join finance.quarter_terms as late using (ticker, scope, statement, year_month, quarter, preference, canonical)
    where (early.subject, late.subject, canonical) in (
        select (earlier_subject, later_subject, canonical) from finance.basis_changes
    ) or (early.subject, late.subject, canonical) in (
        select (earlier_subject, later_subject, canonical) from finance.headed_restatements
    ) or exists (
        -- A later filing's own columns imply another figure for the earlier period.
        select 1
        from finance.period_sums as sums
        where has_gap
            and (sums.ticker, sums.scope, sums.statement) = (early.ticker, early.scope, early.statement)
            and (sums.year_end_month, sums.fiscal_year) = (early.year_end_month, early.fiscal_year)
            and sums.canonical = early.canonical
            and early.filing_month < sums.filing_month and sums.filing_month <= late.filing_month
    )
),

added as (
    select
        ticker, scope, statement, year_month, fiscal_year, quarter, preference, method, canonical,
        sum(sign * amount) as amount,
        any_value(measure) as measure,
        min(currency) as currency,
        arg_max(status, weakness(status)) as input_status,
        arg_max(label, end_quarter) as label,
        min(row_number) filter (where sign = 1) as row_number,
        string_agg(period_name || ' in ' || filing, ' - ' order by sign desc, end_quarter) as source,
        bool_or(is_year_end_guessed) as is_number_guessed,
        count(distinct len(row_numbers)) > 1 as has_other_rows,
        count(distinct is_turned) > 1 and min(chosen.amount) < 0 and max(chosen.amount) > 0 as has_other_signs
    from finance.quarter_terms as chosen
    group by all
    having count(*) = any_value(term_count) and count(distinct currency) <= 1
)

select
    added.* exclude (has_other_rows, has_other_signs, is_number_guessed),
    case
        when restated.canonical is not null then 'Derived across a restatement: its inputs are on different bases'
        when has_other_rows then 'Its inputs put different numbers of rows under this name'
        when has_other_signs then 'One of its inputs keeps the printed sign, and another does not'
        when is_number_guessed then 'Nothing shows when its year ends, so its number and fiscal year are a guess'
    end as note
from added
left join restated using (ticker, scope, statement, year_month, quarter, preference, canonical)
