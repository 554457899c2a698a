-- One value and another field of its object that has the same. They are `rarely_equal` if at least three other records
-- or documents have this field, and fewer than a fifth of those have both alike.
with given as (
    select leaf, reading_id, parent, field_id, field, value, hash(source, parent) as object,
        count(distinct hash(source, parent)) over (partition by field_id) - 1 as other_count
    from documents.leaves
    where kind is not null and not is_category and field not like '%/*'
)

select
    one.leaf, twin.leaf as twin_leaf, twin.field as twin_field,
    one.other_count >= 3 and count(distinct one.object) over (partition by one.field_id,
        twin.field_id) - 1 < 0.2 * one.other_count
        as are_rarely_equal
from given as one
inner join given as twin using (reading_id, parent, value)
where one.leaf <> twin.leaf and value not in ('0', '1', '0.0', '1.0')
