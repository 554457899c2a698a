-- One row of a reading, with its names. `canonical` is the user's name for it, else tieout's. `figure_name` is what its
-- figure is published under: a synonym is resolved, and an item's name that belongs to another row is given up. So is
-- the label of a table with no names, if it has no word of the page's.
with settled as (
    select reading_id, row_number, min(item) as item
    from finance.reading_items
    where is_settled
    group by all
),

strangers as (
    select reading_id, places.row_number, lines.label as printed_label
    from finance.printed_rows as places
    semi join (from finance.readings where content.is_unnamed) using (reading_id)
    anti join finance.given_names using (reading_id, row_number)
    inner join finance.row_evidence as own on (reading_id, places.row_number) = (own.table_id, own.row_number)
    inner join finance.row_evidence as lines on (places.table_id, printed_row) = (lines.table_id, lines.row_number)
    where own.words <> '' and lines.words <> '' and own.words <> lines.words and not list_has_any(
        [word[:4] for word in string_split(finance_name_of(own.words, 20), '_')],
        [word[:4] for word in string_split(lines.words || ' ' || lines.section, ' ')]
    )
)

select
    printed.reading_id,
    printed.row_number,
    case
        when given.canonical is not null or has_given_names then given.canonical
        else coalesce(preferred.canonical, judged.name, own.name)
    end as canonical,
    case
        when given.canonical is null and has_given_names then null
        when given.canonical is null then coalesce(preferred.key_name, synonyms.canonical, judged.name, own.name)
        when verdict is distinct from 'displaced' then meaning
        when given.canonical <> meaning then given.canonical
        else coalesce(judged.name, own.name)
    end as figure_name,
    settled.item,
    coalesce(judged.block, own.block) as block,
    coalesce(verdict = 'displaced', printed_label is not null) as is_displaced,
    case
        when printed_label is not null then format('Its label is in doubt: the page has "{}"', printed_label)
        when verdict = 'unconfirmed' or is_displaced and given.canonical = meaning
            then format('Its name is in doubt: it is called {}, but {}', given.canonical, verdicts.reason)
    end as name_doubt
from finance.printed_rows as printed
inner join (select reading_id, has_given_names from finance.readings) using (reading_id)
inner join finance.table_names as own on (printed.reading_id, printed.row_number) = (own.table_id, own.row_number)
left join finance.table_names as judged on (printed.table_id, printed_row) = (judged.table_id, judged.row_number)
left join finance.synonyms as synonyms on coalesce(judged.name, own.name) = synonyms.synonym
left join finance.given_names as given
    on (printed.reading_id, printed.row_number) = (given.reading_id, given.row_number)
left join finance.preferred_names as preferred
    on (printed.reading_id, printed.row_number) = (preferred.reading_id, preferred.row_number)
left join finance.name_verdicts as verdicts
    on (printed.reading_id, printed.row_number) = (verdicts.reading_id, verdicts.row_number)
left join settled on (printed.reading_id, printed.row_number) = (settled.reading_id, settled.row_number)
left join strangers on (printed.reading_id, printed.row_number) = (strangers.reading_id, strangers.row_number)
