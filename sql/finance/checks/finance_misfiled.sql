-- A report's latest date contradicts its name. A fiscal year may be named after the year in which it starts.
-- severity: error
-- on: finance.filings
-- into: finance.reading_findings
select
    reading_id,
    format(
        '{} is named {} but its statements end on {}. Rename or replace the file.', pdf_path, filing, period_end
    ) as message,
    period_key as expected,
    period_end as found,
    true as blames_cells,
    true as blames_all_measures
from finance.filings as filings
inner join (select path as pdf_path, period_end from finance.pdf_files) using (pdf_path)
inner join finance.readings using (filing)
where case frequency
    when 'Annual' then year(period_end) - try_cast(period_key[-4:] as integer) not in (0, 1)
    else not finance_same_period(period_end, 0, try_cast(period_key[-10:] as date), 0)
end
