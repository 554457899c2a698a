-- One row per date of a ticker's balance sheet, in whole currency units. A total that is not printed is derived from its parts.
-- columns: ticker varchar, scope varchar, fiscal_year integer, period_end date, currency varchar, status varchar,
-- columns: filing varchar, format varchar, cash_and_equivalents decimal(38,6), total_current_assets decimal(38,6),
-- columns: total_assets decimal(38,6), total_current_liabilities decimal(38,6), total_liabilities decimal(38,6),
-- columns: total_equity decimal(38,6), amounts map(varchar, decimal(38,6))
select
    wide.ticker, wide.scope, fiscal_year, period_end, wide.currency, wide.status, wide.filing, formats.format,
    amounts['cash_and_equivalents'] as cash_and_equivalents,
    amounts['total_current_assets'] as total_current_assets,
    coalesce(amounts['total_assets'], try(formats.total_assets * statements.scale)) as total_assets,
    abs(amounts['total_current_liabilities']) as total_current_liabilities,
    abs(coalesce(amounts['total_liabilities'], try(formats.total_liabilities * statements.scale))) as total_liabilities,
    coalesce(amounts['total_equity'], try(formats.total_equity * statements.scale)) as total_equity,
    amounts
from finance.wide_figures as wide
inner join finance.statements as statements using (subject)
left join finance.bs_formats as formats
    on statements.reading_id = formats.table_id and wide.column_number = formats.column_number
where wide.statement = 'bs'
order by wide.ticker, wide.scope, period_end
