-- The given year end is not the one that a ticker's periods show. Its latest filing carries the warning.
-- severity: warn
-- on: finance.year_ends
-- into: finance.subject_findings
select
    arg_max(subject, (filing_month, filing)) as subject,
    format(
        'The year of {} is given as ending in {}, but its periods show {}. Correct fiscal_period, or quarters will be missing.',
        ticker, monthname(make_date(2000, years.year_end_month, 1)), monthname(make_date(2000, inferred_month::integer, 1))
    ) as message
from finance.year_ends as years
inner join finance.filing_months using (ticker)
-- A 52/53-week year may be headed with the month after, where no day is given.
where is_given and is_inference_sure and (inferred_month + 12 - years.year_end_month) % 12 > if(has_day, 0, 1)
group by ticker, years.year_end_month, inferred_month
