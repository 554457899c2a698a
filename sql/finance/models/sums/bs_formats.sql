-- One column of a balance sheet, with its format and its three totals. A total that is not printed comes from its
-- parts.
with layouts as (
    select
        table_id,
        case
            when bool_or(regexp_matches(
                label_key, 'underwriting provision|unearned premium|outstanding claims|insurance (contract )?liabilit|'
                || 'technical (provision|reserve)|participants takaful|policyholder|loss adjustment expense'
            )) then 'insurance'
            when bool_or(key_name in ('capital_employed', 'total_capital_employed')) then 'capital_employed'
            when bool_or(key_name = 'total_equity_and_liabilities') then 'standard'
            when bool_or(key_name = 'net_assets') then 'net_assets'
            when bool_or(
                key_name in ('total_assets_less_current_liabilities', 'net_current_assets', 'net_current_liabilities')
            )
                then 'capital_employed'
            else 'standard'
        end as format
    from finance.tables
    inner join finance.table_rows using (table_id)
    where statement = 'bs'
    group by table_id
),

parts as (
    select
        table_id,
        column_number,
        format,
        coalesce(
            figures['total_assets'], figures['total_non_current_assets'] + figures['total_current_assets']
        ) as assets,
        coalesce(
            abs(figures['total_liabilities']),
            abs(figures['total_non_current_liabilities']) + abs(figures['total_current_liabilities'])
        ) as liabilities,
        coalesce(
            figures['total_equity'], figures['equity_attributable_to_parent'] + coalesce(figures['nci'], 0)
        ) as equity,
        coalesce(figures['temporary_equity'], 0) as temporary_equity,
        figures['total_equity_and_liabilities'] as funding,
        figures['net_assets'] as net_assets
    from layouts
    inner join finance.table_columns using (table_id)
    left join finance.key_figures using (table_id, column_number)
)

select
    table_id,
    column_number,
    format,
    coalesce(assets, funding, net_assets + liabilities) as total_assets,
    coalesce(liabilities, total_assets - coalesce(equity + temporary_equity, net_assets)) as total_liabilities,
    coalesce(equity, net_assets, total_assets - liabilities - temporary_equity) as total_equity,
    assets as stated_assets,
    liabilities + equity + temporary_equity as equity_and_liabilities,
    equity + temporary_equity as stated_equity
from parts
