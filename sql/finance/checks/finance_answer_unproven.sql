-- An LLM's reading that its page does not confirm fails to prove itself, or has a column under another period.
-- Otherwise an LLM could pass by leaving out the rows that do not add up.
-- severity: error
-- on: finance.unproven_answers
-- into: finance.reading_findings
with moved as (
    select distinct reading_id, 'it has a column under another period than the page has' as doubt
    from finance.column_matches
    where verdict = 'moved'
)

select
    reading_id,
    format(
        'A model''s reading of {} is not proven: {}.', finance_pages(pages), coalesce(proofs.doubt, moved.doubt)
    ) as message,
    pages[1] as page,
    true as blames_cells
from finance.unproven_answers
inner join finance.table_proofs as proofs on reading_id = table_id
left join moved using (reading_id)
where coalesce(proofs.doubt, moved.doubt) is not null
