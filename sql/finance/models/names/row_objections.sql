-- One row and an item that it is on the subject of, with the strongest thing that speaks against its being that item.
with rules as (
    select unnest(string_split(items, ' ')) as item, * exclude (items) from finance.item_objections
),

suspects as (
    select evidence.*, item
    from finance.row_evidence as evidence
    inner join finance.items using (statement)
    where finance_has_stem(words, stems)
        or (table_id, row_number, item) in (select (table_id, row_number, item) from finance.item_candidates)
),

texts as (
    select table_id, row_number, item, 'label' as looks_at, words as text from suspects
    union all
    select table_id, row_number, item, 'section', section from suspects
    union all
    select table_id, row_number, item, 'variant', variant from suspects
    union all
    select tree.table_id, total_row, item, 'holds', words
    from finance.item_candidates as candidates
    inner join finance.row_totals as tree on candidates.table_id = tree.table_id and candidates.row_number = total_row
    inner join finance.row_evidence as parts on tree.table_id = parts.table_id and tree.row_number = parts.row_number
    where tree.row_number <> total_row and not is_nil
),

worded as (
    select item, looks_at, text, effect, reason
    from (select distinct item, looks_at, text from texts)
    inner join rules using (item, looks_at)
    where regexp_matches(text, pattern)
),

found as (
    select table_id, row_number, item, effect, reason
    from texts
    inner join worded using (item, looks_at, text)
    union all
    select table_id, row_number, item, effect, reason
    from suspects
    inner join rules using (item)
    where case looks_at
        when 'inside' then list_contains(inside, pattern)
        when 'outside' then list_contains(summed_roles, pattern) and not list_contains(inside, pattern)
        when 'sign' then not has_given_names and if(pattern = 'positive', direction > 0, direction < 0)
    end
)

select *
from found
qualify row_number() over (
    partition by table_id, row_number, item
    order by list_position(['contradicts', 'excludes', 'doubts'], effect), reason
) = 1
