-- One number and two others of its object that give it, or that give it in most records or documents of the collection.
-- Such a rule `is_usual`. Where it does not hold, `printed_result` is a mention of what it gives.
with numbers as (
    select leaf, reading_id, source, parent, field_id, field, array_id, number
    from documents.leaves
    where kind = 'number' and number <> 0 and not is_category
    qualify count(*) over (partition by reading_id, parent) <= 40
),

pairs as materialized (
    select
        one.reading_id, one.parent, one.leaf as one_leaf, other.leaf as other_leaf, one.field as one_field,
        other.field as other_field,
        unnest([
            '{} plus {}', '{} less {}', '{} times {}', '{} over {}',
            '{} at the rate {}', '{} without the rate {}', 'the base of {} at the rate {}'
        ]) as wording,
        unnest([
            one.number + other.number, one.number - other.number, one.number * other.number, one.number / other.number,
            one.number * other.number / 100, one.number / nullif(1 + other.number / 100, 0), 100 * one.number / other.number
        ]) as result,
        -- A base is worked out from a rounded amount, so it is compared as that amount.
        unnest([1, 1, 1, 1, 1, 1, other.number / 100]) as shrinking
    from numbers as one
    inner join numbers as other using (reading_id, parent)
    where one.leaf <> other.leaf and (one.array_id is null or abs(other.number) <> 1 or one.number <> round(one.number))
),

holding as materialized (
    select leaf, source, field_id, pairs.*
    from numbers
    inner join pairs using (reading_id, parent)
    where leaf not in (one_leaf, other_leaf) and documents_is_about(number * shrinking, result * shrinking)
),

usual as (
    select field_id, one_field, other_field, wording, count(distinct (source, parent)) as holding_count, any_value(total) as total
    from holding
    inner join (select field_id, count(distinct (source, parent)) as total from numbers group by all) using (field_id)
    group by all
    having holding_count >= 2 and holding_count > 0.6 * any_value(total)
),

broken as (
    select leaf, source, field_id, pairs.*
    from (from usual where holding_count >= 3 and holding_count >= 0.7 * total)
    inner join numbers using (field_id)
    inner join pairs using (reading_id, parent, one_field, other_field, wording)
    anti join holding using (leaf, one_leaf, other_leaf, wording)
),

printed as (
    select leaf, one_leaf, other_leaf, wording, one_field, other_field, field_id, max(mention) as printed_result
    from broken
    inner join (select source, mention, keys[1]::double as number from documents.mentions where kind = 'number') using (source)
    where documents_is_about(number, result)
    group by all
)

select
    leaf, one_leaf, other_leaf, format(wording, one_field, other_field) as rule, printed_result,
    wording in ('{} times {}', '{} over {}') as is_product, holding_count is not null as is_usual
from (select leaf, one_leaf, other_leaf, wording, one_field, other_field, field_id from holding union all by name from printed)
left join usual using (field_id, one_field, other_field, wording)
