-- One value of a record with how the others of its record, its column and its array fare.
with counted as (
    select
        leaf, row_id, array_id,
        coalesce(
            max(coalesce(unit, '')) filter (support is not null and kind = 'number') over same_row,
            max(coalesce(unit, '')) filter (support is not null and kind = 'number') over same_array,
            max(coalesce(unit, '')) filter (is_printed and is_sure and kind = 'number' and abs(number) <> 1) over same_row
        ) as figure_unit,
        avg(has_row::int) over same_array as placed_share,
        count(distinct row_id) filter (not has_row) over same_array as unplaced_count,
        count(kind) filter (not is_category and not is_printed and is_field_printed) over same_row as unprinted_count,
        count(kind) filter (not is_category) over same_row as given_count,
        count(kind) filter (not is_category and not is_column) over same_row as loose_count,
        count(kind) filter (not is_in_place and is_title is not true) over same_column as stray_count,
        count(*) filter (is_printed) over same_column >= greatest(4, count(kind) over same_column - 1) as is_column_printed,
        avg((other_mention is not null)::int) over same_column as differing_share,
        bool_or(number < 0) over same_column as has_negatives,
        count(*) filter (is_flipped) over same_column as flipped_in_column,
        count(*) filter (level = 'on') over same_value > 0 and count(*) over same_value = 2 as is_in_another_row,
        -- Where nearly all of a reading's records are copied, nothing in them was worked out or renamed.
        layout = 'grid' and not is_printed and not is_category and rule is null and not has_unread_pages
        and (kind = 'number' and length(documents_digits(value)) >= 2 or kind = 'text' and not regexp_matches(value, '\d'))
        and count(*) filter (is_printed) over same_key
        >= greatest(10, 0.9 * count(kind) filter (value <> '0') over same_key) as is_foreign
    from documents.supports
    where row_id is not null
    window
        same_row as (partition by row_id),
        same_array as (partition by array_id),
        same_column as (partition by array_id, field_id),
        same_value as (partition by array_id, field_id, value),
        same_key as (partition by reading_id, layout, string_split(field, '/')[-1])
)

select
    * exclude (row_id, array_id),
    row_id in (select row_id from counted where is_foreign group by row_id having count(*) >= 2) as is_row_foreign,
    array_id in (select array_id from counted where unprinted_count >= 2 group by array_id having count(distinct row_id) = 1)
        as has_one_unprinted_row
from counted
