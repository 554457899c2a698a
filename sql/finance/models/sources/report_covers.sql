-- One PDF, with the best of what it says of itself: a cover outranks the statements, and they the running text.
-- Reports are of one company if they have one tax number, or one name.
with ranked as (
    select *, (list_position(['cover', 'statements', 'release', 'front', 'text'], place), mention_number) as preference
    from finance.pdf_mentions
),

chosen as (
    select
        path,
        arg_min(value, preference) filter (topic = 'company') as company,
        arg_min(value, preference) filter (topic = 'company' and place in ('cover', 'statements')) as sure_company,
        arg_min(value, preference) filter (topic = 'symbol') as symbol,
        list(value order by preference) filter (topic = 'symbol' and place <> 'text') as cover_symbols,
        min(value) filter (topic = 'tax_id') as tax_id,
        min(value) filter (topic = 'form') as form,
        min(try_cast(value as date)) filter (topic = 'period_end') as cover_end,
        min(try_cast(value as integer)) filter (topic = 'year') as cover_year,
        min(try_cast(value as integer)) filter (topic = 'quarter') as cover_quarter
    from finance.pdf_names
    left join ranked using (path)
    group by path
),

named as (
    select *, finance_letters(finance_short_name(company)) as name_key
    from chosen
)

select
    * exclude (name_key),
    coalesce(
        tax_id, if(name_key is null, symbol, coalesce(min(tax_id) over (partition by name_key), name_key))
    ) as company_id
from named
