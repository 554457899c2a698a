-- A column has another period's figures, or a period that the page does not have.
-- severity: error
-- on: finance.column_matches
-- into: finance.reading_findings
select
    reading_id,
    case verdict
        when 'moved' then format(
            'The figures under {} are those that {} prints under {}.', own.heading, finance_pages(source_pages),
            printed.heading
        )
        else format('The statement on {} has no column for {}.', finance_pages(source_pages), own.heading)
    end || ' Extract the statement again.' as message,
    printed.heading as expected,
    own.heading as found,
    source_pages[1] as page,
    matches.column_number,
    true as blames_cells
from finance.column_matches as matches
inner join finance.reading_ties using (reading_id)
anti join finance.scope_mixups using (reading_id)
inner join finance.table_columns as own on reading_id = own.table_id and matches.column_number = own.column_number
left join finance.table_columns as printed on source_id = printed.table_id and source_column = printed.column_number
where can_refute and verdict in ('moved', 'absent')
