-- One value with all that speaks for it and against it. `first_token` starts the place that is taken for its own, and
-- `other_mention` is what its field's place holds instead.
with sources as (
    select source, bool_or(is_ocr) as is_ocr, bool_or(has_pictures) as has_pictures, bool_or(has_unread_pages) as has_unread_pages
    from documents.pages
    group by source
),

near_misses as (
    select leaf, min(edits) as edits, arg_min(first_token, (edits, first_token)) as near_token,
        arg_min(last_token, (edits, first_token)) as near_last_token, arg_min(doubt, (edits, first_token)) as near_doubt
    from documents.leaves
    inner join (select *, mentions[1] as mention from documents.text_matches) using (source, text_key)
    left join (select source, mention, doubt from documents.mentions) using (source, mention)
    where gap > 0 and (key is null or kind in ('code', 'date'))
    group by leaf
),

printed as (
    select leaf, arg_max(first_token, (is_sure, score, -first_token)) as any_token, bool_and(is_flipped) as is_always_flipped
    from documents.scored_places group by leaf
),

words as (
    select leaf, weighted_avg((tokens.key is not null)::int, if(kind = 'code', length(key), 1)) as printed_share,
        count(*) as word_count
    from (
        select leaf, source, kind, unnest(regexp_extract_all(lower(strip_accents(value ->> '$')), '\pL+|\d+')) as key
        from documents.leaves anti join printed using (leaf)
        where kind in ('text', 'code')
    )
    left join (select distinct source, key from documents.tokens) as tokens using (source, key)
    group by leaf
),

anniversaries as (
    select distinct leaf, true as is_anniversary
    from (select leaf, source, key, right(key, 6) as day from documents.leaves where kind = 'date')
    inner join (select source, keys[1] as earlier, right(keys[1], 6) as day from documents.mentions where kind = 'date'
        and is_prose) using (source, day)
    where earlier < key
),

-- A value that is the middle of two printed limits, and nowhere the limit that its field asks for.
nominals as (
    select leaf, min(mention) filter (abs(nominal - number) < 1e-9) as nominal_mention
    from documents.leaves as leaves
    inner join documents.mentions using (source)
    where bound is not null and nominal is not null and contains(form, bound)
    group by leaf
    having not bool_or(keys[1] = leaves.key)
),

-- How the value's field fares in its array, and in the collection's other documents. A reading that was made from
-- another does not count, so that the number of repairs changes no verdict.
compared as (
    select
        leaf,
        any_token is not null and (leaves.kind <> 'number' or cells.is_in_place or labelled.score >= 0.3) as is_found,
        count(any_token) over (partition by leaves.array_id, leaves.field_id) > 0 as is_field_printed,
        count(*) filter (is_first_hand and is_found) over same_field
            - count(*) filter (is_first_hand and is_found) over same_document as printed_elsewhere,
        count(*) filter (is_first_hand) over same_field - count(*) filter (is_first_hand) over same_document as asked_elsewhere,
        count(leaves.kind) filter (is_first_hand) over same_field - count(leaves.kind) filter (is_first_hand) over same_document
            as given_elsewhere,
        round(avg(labelled.score) filter (is_first_hand and labelled.score >= 0.5) over same_field, 2) as usual_score,
        count(*) filter (is_first_hand and is_shared) over same_field
            - count(*) filter (is_first_hand and is_shared) over same_document as shared_elsewhere
    from documents.leaves as leaves
    left join printed using (leaf)
    left join documents.cells as cells using (leaf)
    left join documents.labelled_values as labelled using (leaf)
    window same_field as (partition by leaves.field_id), same_document as (partition by leaves.field_id, leaves.source)
),

tables as (
    select array_id, max(row_count) as row_count from documents.row_lines group by array_id
)

select
    leaves.* exclude (text_key, key, in_other_units),
    is_ocr, has_pictures, has_unread_pages, edits, near_token, near_last_token, printed_share, word_count,
    documents_is_legible(coalesce(near_doubt, is_ocr::int)) as is_near_legible, nominal_mention,
    slips.slip, slips.mention as slip_mention, slips.merit as slip_merit, slips.is_telling as is_slip_telling, cells.level,
    is_under_a_field,
    any_token is not null as is_printed, is_always_flipped, is_anniversary,
    leaves.kind = 'date' and 1 in (day(try_cast(leaves.key as date)), day(try_cast(leaves.key as date) + 1))
        and leaves.field not like '%*%'
        and regexp_matches(lower(leaves.field), 'start|end|from|to|until|period') as is_edge_of_month,
    is_field_printed,
    coalesce(cells.first_token, grid.first_token, labelled.first_token, any_token) as first_token,
    case when tables.array_id is not null then 'table' when leaves.row_id is not null then 'grid' else 'label' end as layout,
    tables.row_count,
    leaves.row_id in (select row_id from documents.row_lines qualify count(distinct row_id) over (partition by array_id,
        content) > 1) as is_doubled,
    cells.leaf is not null as has_row,
    coalesce(cells.is_in_place, grid.is_in_place, false) as is_in_place,
    cells.first_token is not null as is_in_row, is_row_sure, is_title, placed_count, title_count,
    coalesce(cells.other_mention, grid.other_mention) as other_mention,
    coalesce(is_column, false) as is_column,
    coalesce(if(is_in_column, columns.heading, own_heading), 0) as heading,
    coalesce(columns.heading, 0) as column_heading,
    if(is_in_column, other_heading, 0) as other_heading,
    coalesce(spare.spare_heading, 0) as spare_heading, spare_label, spare.spare_heading is not null as has_spare_column,
    columns.row_count as column_rows, columns.value_count, is_only_of_kind, coalesce(is_out_of_line, false) as is_out_of_line,
    coalesce(is_taken, false) as is_taken,
    coalesce(labelled.score, 0) as score, is_ruled_out, rival, coalesce(rival_score, 0) as rival_score, is_rival_clear,
    rival_lead,
    sole_mention,
    coalesce(other_score, 0) as other_score, is_contested, has_no_rival, is_shared, is_listed,
    coalesce(columns.other_field, labelled.other_field) as other_field,
    coalesce(columns.is_learned, labelled.is_learned, false) as is_learned,
    coalesce(rule, if(length(leaves.key) > 3, rule_of_equal, null)) as rule,
    coalesce(is_usual, false) as is_usual, coalesce(is_product, false) as is_product,
    leaves.leaf in (select unnest(printed_qualifiers) from documents.grid_cells where is_in_place) as is_qualifier,
    leaves.row_id in (select row_id from documents.grid_records qualify count(*) over (partition by array_id, dated, about) > 1)
        as is_repeated,
    printed_elsewhere, asked_elsewhere, given_elsewhere, usual_score, shared_elsewhere
from documents.leaves as leaves
left join sources using (source)
left join printed using (leaf)
left join near_misses using (leaf)
left join words using (leaf)
left join anniversaries using (leaf)
left join nominals using (leaf)
left join documents.slips as slips using (leaf)
left join documents.derivations using (leaf)
left join documents.cells as cells using (leaf)
left join documents.grid_cells as grid using (leaf)
left join documents.labelled_values as labelled using (leaf)
left join tables using (array_id)
left join documents.columns as columns using (array_id, field_id)
left join documents.spare_columns as spare using (array_id, field_id)
left join compared using (leaf)
left join (
    select reading_id, number, min(rule) as rule_of_equal
    from documents.leaves inner join documents.derivations using (leaf)
    group by all
) using (reading_id, number)
