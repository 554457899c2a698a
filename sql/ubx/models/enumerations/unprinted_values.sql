-- One value that a reading lists for a field, where its own page's list lacks the value, or gives its meaning to another.
with printed as (
    select definition_id as table_id, field_key, bit_key, min(row_number) as row_number, list(struct_pack(value, meaning_key)) as items
    from ubx.stated_constants
    semi join (select table_id as definition_id from ubx.printed_tables) using (definition_id)
    where is_valid
    group by all
)

select
    reading_id, table_id, printed.row_number, field_key, bit_key, constants.name, value, meaning, meaning_key,
    list_filter(items, lambda item: item.meaning_key = constants.meaning_key)[1].value as printed_value
from ubx.page_ties
inner join (select reading_id, definition_id from ubx.readings where origin <> 'printed') using (reading_id)
inner join ubx.stated_constants as constants using (definition_id)
inner join printed using (table_id, field_key, bit_key)
where verdict = 'confirms'
    and not list_contains(items, struct_pack(value, meaning_key))
    and (printed_value is not null or not list_contains(list_transform(items, lambda item: item.value), value))
