-- One number that follows from others of its reading: from two of its own object, or as the sum of a column. A rule
-- `is_usual` if it holds between the same fields in most records or documents of the collection, and in two at least.
with numbers as (
    select leaf, reading_id, parent, field_id, field, array_id, number, key
    from documents.leaves
    where kind = 'number' and number <> 0 and not is_category
    qualify count(*) over (partition by reading_id, parent) <= 40
),

pairs as (
    select
        one.reading_id, one.parent, one.leaf as one_leaf, other.leaf as other_leaf, one.field as one_field, other.field as other_field,
        unnest(['{} plus {}', '{} less {}', '{} times {}', '{} over {}', '{} at the rate {}', '{} without the rate {}']) as rule,
        unnest([
            one.number + other.number, one.number - other.number, one.number * other.number, one.number / other.number,
            one.number * other.number / 100, one.number / nullif(1 + other.number / 100, 0)
        ]) as result
    from numbers as one
    inner join numbers as other using (reading_id, parent)
    where one.leaf <> other.leaf and (one.array_id is null or abs(other.number) <> 1 or one.number <> round(one.number))
),

results as (
    select leaf, field_id, format(rule, one_field, other_field) as rule, pairs.rule in ('{} times {}', '{} over {}') as is_product
    from numbers
    inner join pairs using (reading_id, parent)
    where leaf not in (one_leaf, other_leaf) and documents_is_about(number, result)

    union all

    select leaf, field_id, 'the sum of ' || sums.field, false
    from (from numbers where array_id is null)
    inner join (select reading_id, field, sum(number) as result from numbers where array_id is not null group by reading_id, array_id, field) as sums
        using (reading_id)
    where documents_is_about(number, result)
),

counted as (
    select *, count(*) over (partition by field_id, rule) as holding
    from (select distinct * from results)
    inner join (select leaf, length(trim(replace(key, '.', ''), '0')) >= 3 as is_precise from numbers) using (leaf)
    inner join (select field_id, count(*) as total from numbers group by all) using (field_id)
)

select leaf, first(rule order by holding desc, rule) as rule, bool_or(holding >= 2 and holding > 0.6 * total) as is_usual, bool_or(is_product) as is_product
from counted
where is_precise or holding >= 2 and holding > 0.6 * total
group by leaf
