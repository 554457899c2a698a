-- One total of a cash flow's activity in a period for which the flows of discontinued operations stand apart from all
-- three, so that it is not the whole.
with apart as (
    select reading_id, printed.row_number, evidence.label
    from finance.printed_rows as printed
    inner join finance.row_evidence as evidence
        on (printed.table_id, printed_row) = (evidence.table_id, evidence.row_number)
    where
        statement = 'cf' and role is null and list_has_any(inside, ['net_cash_change', 'cash_end'])
        and not list_has_any(inside, ['cfo', 'cfi', 'cff'])
        and (contains(words, 'discontinued') or contains(section, 'discontinued') and contains(words, 'activities'))
        and not regexp_matches(words, 'beginning|\bend\b|exchange|held for sale')
)

select
    reading_id, items.row_number, column_number,
    format('It leaves out discontinued operations: see {}', finance_row_name(min(apart.label))) as doubt
from apart
inner join (select table_id as reading_id, * from finance.table_cells where value <> 0) using (reading_id, row_number)
inner join finance.reading_items as items using (reading_id)
where item in ('cfo', 'cfi', 'cff') and is_settled
group by all
