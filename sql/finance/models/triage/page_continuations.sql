-- One page whose statement carries on, with the page that carries it on and what that page holds.
with page_rows as (
    select source_id, filing, statement, origin, is_proven, unnest(content.rows) as printed
    from finance.sources
    where is_primary and len(pages) > 1
),

pages as (
    select source_id, filing, statement, origin, is_proven, printed.page, list(printed.canonical) as names
    from page_rows
    group by all
)

select
    filing,
    lag(page) over (partition by source_id order by page) as page_before,
    page as continuation_page,
    case
        when statement = 'pl' then 'profit_loss'
        when statement = 'cf' then 'cash_flow'
        when list_has_any(names, ['total_equity', 'total_liabilities', 'total_equity_and_liabilities'])
            then 'equity_liabilities'
        when list_contains(names, 'total_assets') then 'assets'
        else 'balance_sheet'
    end as continuation_type,
    is_proven
from pages
qualify page_before is not null
