-- One subject, with what a new reading keeps of the user's: their extraction, less the names that the page
-- contradicts, and their schema's names.
with schemas as (
    select company_type, statement, list(canonical order by path, record_number) as names
    from raw.finance_schema
    group by all
),

industries as (
    select
        ticker,
        case
            when industry ilike '%bank%' then 'BANK'
            when industry ilike '%insur%' or industry ilike '%takaful%' then 'INSURANCE'
        end as company_type
    from finance.given_tickers
),

delivered as (
    select graded.subject, if(wrong_rows is null and has_given_names, content, struct_update(content, rows := list_transform(
        content.rows,
        lambda one, number: struct_update(one, canonical := if(number in wrong_rows or not has_given_names, null, one.canonical))
    ))) as content
    from qc_finance.graded_readings as graded
    inner join finance.readings using (reading_id)
    left join (select reading_id, list(row_number) as wrong_rows from finance.wrong_names group by all) using (reading_id)
    where graded.is_best_delivered and graded.origin = 'delivered'
)

select subject, delivered.content as delivered, coalesce(schemas.names, []) as schema_names
from finance.subjects
left join delivered using (subject)
left join industries using (ticker)
left join schemas
    on coalesce(industries.company_type, 'CORPORATE') = schemas.company_type and subjects.statement = schemas.statement
