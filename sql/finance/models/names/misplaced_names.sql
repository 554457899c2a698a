-- One row whose name, one of the user's own, spells out the label of another row of a proven page and not its own.
-- A part may go by its total's label, and any row by the name that tieout would give it.
with printed as (
    select reading_id, places.row_number, table_id, printed_row, label, words, name as own_name
    from finance.printed_rows as places
    inner join (select table_id, row_number as printed_row, label, words from finance.row_evidence)
        using (table_id, printed_row)
    inner join (select table_id, row_number as printed_row, name from finance.table_names) using (table_id, printed_row)
    where can_refute
),

strays as (
    select printed.*, canonical, finance_name_of(finance_words(canonical), 12) as spelling
    from finance.given_names
    anti join finance.name_verdicts using (reading_id, row_number)
    inner join printed using (reading_id, row_number)
    where words <> '' and canonical <> own_name
        and not list_bool_and(list_transform(string_split(spelling, '_'), lambda word: contains(words, word[:5])))
)

select strays.reading_id, strays.row_number, strays.label, strays.canonical, min(others.label) as other_label
from strays
inner join printed as others on strays.reading_id = others.reading_id and spelling = finance_name_of(others.words, 12)
left join finance.given_names as theirs
    on (others.reading_id, others.row_number) = (theirs.reading_id, theirs.row_number)
left join finance.row_totals as tree
    on (strays.table_id, strays.printed_row, others.printed_row) = (tree.table_id, tree.row_number, total_row)
group by all
having not bool_or(theirs.canonical is not distinct from strays.canonical or total_row is not null)
