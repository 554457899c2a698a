-- line_items.csv and line_items.parquet: every standard item with its status. One that is withheld has no amount.
with listed as (
    select
        'select ticker, filing, path, scope, statement, item, period_end, months, amount, currency, status, label, page, '
        || 'reason from finance.line_items' as plain,
        string_agg(format('{} as {}', csv_guarded(name), name), ', ') as guarded
    from unnest(['ticker', 'filing', 'path', 'label', 'reason']) as names(name)
)

select
    unnest(['line_items.parquet', 'line_items.csv']) as path,
    unnest([plain, format('select * replace ({}, (amount::varchar).rtrim(''0'').rtrim(''.'') as amount) from ({})', guarded, plain)])
        as query,
    data_hash
from listed, (select sum(hash(items)) as data_hash from finance.line_items as items)
where data_hash is not null
