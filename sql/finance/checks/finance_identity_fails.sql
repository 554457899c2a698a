-- The balance sheet does not balance, or cash does not roll from opening to closing. The report's own error explains
-- it, and so does an entry in the balance sheet allowlist.
-- severity: error
-- on: finance.identities
-- into: finance.reading_findings
with excuses as (
    select reading_id, column_number, min(coalesce(reason, 'no reason given')) as reason
    from finance.readings as readings
    inner join finance.filings using (filing, ticker)
    inner join finance.table_columns as headed on reading_id = table_id
    inner join raw.finance_allowlist_bs as allowed
        on readings.ticker = upper(allowed.ticker) and readings.scope = coalesce(allowed.scope, readings.scope)
    where readings.statement = 'bs'
        and lower(allowed.period) in (period_key, period_key[-10:], headed.period_end::varchar)
    group by all
)

select
    reading_id,
    format(wording, finance_figure(stated), finance_figure(computed))
    || format(' under {}, a gap of {}.', heading, finance_figure(gap)) as message,
    finance_figure(computed) as expected,
    finance_figure(stated) as found,
    coalesce(source_pages, pages)[-1] as page,
    column_number,
    member_rows,
    case
        when is_source_error and not can_refute then format(
            'The report itself does not add up: {} is out by {}.', finance_pages(source_pages), finance_figure(abs(gap))
        )
        else 'The allowlist excuses it: ' || reason
    end as explanation
from finance.readings
inner join finance.identities on reading_id = table_id
inner join finance.table_columns using (table_id, column_number)
left join finance.reading_ties using (reading_id)
left join excuses using (reading_id, column_number)
where not holds and (is_plain and can_refute and agrees) is not true
