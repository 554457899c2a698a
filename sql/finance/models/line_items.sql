-- One standard line item, period and filing. `amount` is in whole units, with costs and outflows negative. An item that
-- was looked for and not found has a row with no amount, and so has one that is withheld. `reason` says why a figure is
-- trusted or is not.
-- columns: ticker varchar, filing varchar, path varchar, scope varchar, statement varchar, item varchar,
-- columns: period_end date, months bigint, amount decimal(38,6), currency varchar, status varchar, label varchar,
-- columns: page bigint, reason varchar, subject varchar, column_number bigint, row_number bigint,
-- columns: rounding decimal(38,6)
with scopes as (
    select distinct filing, scope from finance.statements
),

wanted as (
    select
        finance_subject(filing, scope, statement) as subject, ticker, filing, pdf_path, scope, statement, item, is_owed,
        row_number() over (partition by filing, scope order by items.rowid) as item_number
    from scopes
    inner join finance.filings using (filing)
    cross join finance.items as items
    where is_standard
),

found as (
    select
        subject, items.item, column_number,
        any_value(period_end) as period_end,
        any_value(months) as months,
        sum(if(is_turned, -amount, amount)) as amount,
        min(currency) filter (measure <> 'shares') as currency,
        arg_max(figure_status, weakness(figure_status)) as cell_status,
        first(facts.reason order by weakness(figure_status) desc, row_number) as cell_reason,
        count(value) = 0 as is_dash,
        bool_and(is_settled) as is_settled,
        min(items.reason) as name_reason,
        string_agg(label, ' + ' order by row_number) as label,
        min(page) as page,
        min(row_number) as row_number,
        sum(rounding) as rounding
    from finance.facts as facts
    inner join finance.reading_items as items using (reading_id, row_number)
    left join (select reading_id, row_number, column_number, is_turned from finance.cell_ties)
        using (reading_id, row_number, column_number)
    group by all
),

judged as (
    select
        *,
        case
            when statement_status = 'flagged' or cell_status = 'flagged' then 'flagged'
            when cell_status is null or not is_settled then 'unverified'
            else cell_status
        end as status
    from wanted
    left join (
        select subject, status as statement_status, reason as statement_reason, reading_id, source_path, path
        from finance.statements
    ) using (subject)
    left join found using (subject, item)
)

select
    ticker, filing, coalesce(pdf_path, source_path, path) as path, scope, statement, item, period_end, months,
    case when status <> 'flagged' then if(is_owed, abs(amount), amount) end as amount,
    currency, status, label, page,
    case
        when statement_status = 'flagged' then statement_reason
        when reading_id is null then format('No {} was found in this filing', finance_statement_name(statement))
        when cell_status is null
            then format('No row of the {} was found to be this item', finance_statement_name(statement))
        when not is_settled then name_reason
        when is_dash then 'It is printed as a dash'
        when is_trusted(status) then name_reason
        else coalesce(cell_reason, statement_reason)
    end as reason,
    subject, column_number, row_number, rounding
from judged
order by filing, scope, item_number, period_end desc, months
