-- One standard item of a year or a quarter, as a workbook shows it. A period comes from its own filing, else from the
-- first comparative that is not withheld. A quarter's flow has the `terms` that make it up: cells, each with a sign.
with printed as (
    select
        items.* exclude (period_end), columns.period_end, month_number, fiscal_year, quarter, precedence
    from finance.line_items as items
    inner join finance.period_columns as columns using (subject, column_number)
    where quarter is not null
),

terms as (
    select
        ticker, scope, inputs.statement, year_month, quarter, canonical,
        list(
            struct_pack(subject, row_number, column_number, sign := inputs.sign * parts.sign)
            order by inputs.sign desc, month_number, row_number
        ) as terms,
        arg_max(struct_pack(subject, page), (inputs.sign, month_number)) as longest
    from (select *, unnest(row_numbers) as row_number from finance.quarter_inputs) as inputs
    inner join finance.name_parts as parts using (subject, canonical, row_number)
    where (inputs.statement, canonical) in (select (statement, item) from finance.items where is_standard)
    group by all
),

quarters as (
    select
        'Quarters' as sheet, ticker, scope, statement, canonical as item, year_month - 12 + 3 * quarter as month_number,
        fiscal_year, quarter, period_end, amount, currency, status, note as reason, longest.subject, longest.page, method, terms
    from finance.quarters
    inner join terms using (ticker, scope, statement, year_month, quarter, canonical)
),

offered as (
    select 'Years' as sheet, * from printed where coalesce(months = 12, quarter = 4)
    union all by name
    select 'Quarters' as sheet, * from printed where months is null or months = 3 and amount is null
    union all by name
    select 'Quarters' as sheet, * from printed where months > 3 and status = 'flagged'
    union all by name
    select * from quarters
)

select
    sheet, ticker, scope, statement, item, month_number, fiscal_year, quarter, period_end, amount::double as amount, currency,
    status, if(is_trusted(status), null, reason) as reason, subject, page, method, terms
from offered
qualify row_number() over (
    partition by sheet, ticker, scope, item, month_number order by terms is null, status = 'flagged', precedence, months
) = 1
