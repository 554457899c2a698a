-- extracted_{pl,bs,cf}/: every statement that is not flagged. A delivered file that is in use keeps its text.
with headings as (
    select subject, column_number, coalesce(any_value(finance_period_name(period_end, months)), any_value(heading)) as heading
    from finance.in_use_cells
    group by all
),

heads as (
    select
        subject,
        '| Source Item | Canonical | Ref | ' || string_agg(heading, ' | ' order by column_number) || ' |' as header,
        '|:---|:---|:---|' || repeat('---:|', count(*)) as rule
    from headings
    group by all
),

bodies as (
    select subject, string_agg(line, chr(10) order by row_number) as body
    from finance.extraction_rows
    group by all
)

select
    format('extracted_{}/{}', files.statement, file_name) as path,
    if(origin = 'delivered', in_use.text, concat_ws(
        chr(10),
        format('# {} - {}', files.ticker, period_key),
        'UNIT_TYPE: ' || unit_type,
        '',
        '## ' || upper(files.scope),
        '',
        '### ' || case files.statement when 'pl' then 'PROFIT & LOSS' when 'bs' then 'BALANCE SHEET' else 'CASH FLOW' end,
        header,
        rule,
        body,
        '',
        'SOURCE_PAGES:',
        format('  {}: {}={}', upper(files.statement), files.scope, array_to_string(files.pages, ',')),
        ''
    )) as content
from finance.statement_files as files
inner join finance.in_use as in_use using (subject)
left join heads using (subject)
left join bodies using (subject)
where files.status != 'flagged'
