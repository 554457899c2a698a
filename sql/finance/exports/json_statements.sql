-- json_{pl,bs,cf}/{T}.json: every column of every statement that is not flagged, in printed units.
-- A trusted statement lists under `unconfirmed` any names that are not.
with valued as (
    select
        *,
        case
            when statement != 'pl' then finance_json_number(value)
            else json_object(
                'value', finance_json_number(value), 'source_item', label, 'ref', ref, 'is_calculated', is_calculated
            )
        end as entry
    from finance.published_figures
),

periods as (
    select
        subject, column_number, period_end, months, filing_month,
        map(list(canonical order by row_number, canonical), list(entry order by row_number, canonical)) as entries,
        list(canonical order by row_number, canonical) filter (not is_trusted(status)) as unconfirmed
    from valued
    group by all
)

select
    format('json_{}/{}.json', statement, ticker) as path,
    json_object('ticker', ticker, 'periods', list(json_merge_patch(json_object(
        'period_end', period_end,
        'duration', months || 'M',
        'consolidation', scope,
        'unit_type', unit_type,
        'source_file', file_name,
        'source_pages', pages,
        'source_qc_status', status,
        'values', entries
    ), json_object('unconfirmed', if(is_trusted(status), unconfirmed, null))) order by period_end, months, scope, filing_month, subject, column_number)) as content
from periods
inner join finance.statement_files using (subject)
group by statement, ticker
