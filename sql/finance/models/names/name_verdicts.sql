-- One row that the user gave an item's name, and what its page says: `right`, `wrong`, `unconfirmed`, or `displaced`
-- where the name is a near miss and the item is another row. With no page there is no verdict.
with settled as (
    select reading_id, item, items.row_number, label, figures, page, printed_row
    from finance.reading_items as items
    inner join finance.printed_rows using (reading_id, row_number)
    inner join finance.table_rows as lines on reading_id = lines.table_id and items.row_number = lines.row_number
    where is_settled
),

claims as (
    select given.*, printed.* exclude (reading_id, row_number), item, is_total, has_parts, stems
    from finance.given_names as given
    inner join finance.items on given.statement = items.statement and meaning = item
    inner join finance.printed_rows as printed using (reading_id, row_number)
    where has_page
),

-- Parts may share the name with their total, or all have it in the total's place.
named_parts as (
    select claims.reading_id, claims.row_number
    from claims
    inner join settled using (reading_id, item)
    inner join finance.row_totals as tree
        on (claims.table_id, claims.printed_row, settled.printed_row) = (tree.table_id, tree.row_number, total_row)
    inner join finance.row_evidence as totals on (tree.table_id, total_row) = (totals.table_id, totals.row_number)
    where has_parts
    window of_item as (partition by claims.reading_id, item)
    qualify bool_or(claims.row_number = settled.row_number) over of_item
        or list_has_all(list(claims.printed_row) over of_item, list_transform(terms, lambda term: term.row_number))
),

weighed as (
    select
        claims.*,
        (select min(item) from settled where (reading_id, row_number) = (claims.reading_id, claims.row_number))
            as other_item,
        chosen.label as item_label,
        chosen.label is not null and (
            list_contains(chosen.row_numbers, claims.row_number) or claims.figures = chosen.figures
            or (claims.reading_id, claims.row_number) in (select (reading_id, row_number) from named_parts)
        ) as is_right,
        coalesce(finance_has_stem(evidence.words, stems), true) as is_akin,
        objections.effect,
        objections.reason as objection
    from claims
    left join (
        select reading_id, item, list(row_number) as row_numbers, arg_min(label, row_number) as label,
            if(count(*) = 1, any_value(figures), null) as figures
        from settled
        group by all
    ) as chosen using (reading_id, item)
    left join finance.row_evidence as evidence
        on (claims.table_id, printed_row) = (evidence.table_id, evidence.row_number)
    left join finance.row_objections as objections
        on (claims.table_id, printed_row, claims.item) = (objections.table_id, objections.row_number, objections.item)
)

select
    reading_id, row_number, label, canonical, item,
    case
        when is_right then 'right'
        when can_refute and printed_row is not null and (
            effect = 'contradicts'
            or not is_akin and coalesce(item_label, other_item) is not null
            or is_total and item_label is not null and canonical = item
        ) then 'wrong'
        when item_label is not null then 'displaced'
        else 'unconfirmed'
    end as verdict,
    coalesce(
        objection,
        item || ' is ' || finance_row_name(item_label),
        'it is ' || other_item,
        'neither its label nor the sums settle that'
    ) as reason
from weighed
