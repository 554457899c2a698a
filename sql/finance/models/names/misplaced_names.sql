-- One row whose name, one of the user's own, spells out the label of another row of a proven page and not its own.
with printed as (
    select reading_id, printed.row_number, evidence.label, words, finance_name_of(words, 12) as spelt
    from finance.printed_rows as printed
    inner join finance.row_evidence as evidence on (printed.table_id, printed_row) = (evidence.table_id, evidence.row_number)
    where can_refute
),

named as (
    select printed.*, canonical, finance_name_of(finance_words(canonical), 12) as name
    from finance.given_names
    anti join finance.name_verdicts using (reading_id, row_number)
    inner join printed using (reading_id, row_number)
),

strays as (
    select *
    from named
    where words <> '' and not list_bool_and(list_transform(string_split(name, '_'), lambda word: contains(words, word[:5])))
)

select strays.reading_id, strays.row_number, strays.label, strays.canonical, min(others.label) as other_label
from strays
inner join printed as others on strays.reading_id = others.reading_id and name = others.spelt
left join finance.given_names as theirs on (others.reading_id, others.row_number) = (theirs.reading_id, theirs.row_number)
group by all
having not bool_or(theirs.canonical is not distinct from strays.canonical)
