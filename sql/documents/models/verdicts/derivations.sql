-- One number that follows from others of its reading: from two of its own object, or as the sum of a column. A rule
-- that is not usual in the collection counts only for a number with three significant digits, as others fit by chance.
-- A duration follows from its reading's start date and a printed end, and a date from another and a printed term.
with numbers as (
    select leaf, reading_id, source, field_id, field, array_id, number,
        length(trim(replace(key, '.', ''), '0')) >= 3 as is_precise
    from documents.leaves
    where kind = 'number' and number <> 0 and not is_category
),

totals as (
    select
        leaf, 'the sum of ' || columns.field as rule, false as is_product,
        count(distinct source) over (partition by field_id, columns.field) > greatest(1, 0.6 * total) as is_usual
    from (select *, count(distinct source) over (partition by field_id) as total from numbers where array_id is null)
    inner join (
        select reading_id, field, sum(number) as result from numbers
            where array_id is not null group by reading_id, array_id, field
    ) as columns using (reading_id)
    where documents_is_about(number, result)
)

select leaf, first(rule order by is_usual desc, length(rule), rule) as rule, bool_or(is_usual) as is_usual,
bool_or(is_product) as is_product
from (
    select leaf, rule, is_product, is_usual from documents.sums
    where printed_result is null and (is_usual or not starts_with(rule, 'the base'))
    union all
    from totals
)
inner join numbers using (leaf)
where is_precise or is_usual
group by leaf

union all

select spans.leaf, 'the time from ' || min(starts.field) || ' to a date that is printed', false, false
from (from documents.leaves anti join documents.scored_places using (leaf)
    where kind = 'duration' or list_contains(units, 'month')) as spans
inner join (from documents.leaves where kind = 'date') as starts using (reading_id, source)
inner join (select source, try_cast(keys[1] as date) as last_day from documents.mentions where kind = 'date') using (source)
where spans.key || if(spans.kind = 'number', ' month', '') = concat_ws(' ',
    date_sub('month', try_cast(starts.key as date), last_day + 1), 'month')
    or spans.key = concat_ws(' ', last_day - try_cast(starts.key as date), 'day')
group by spans.leaf

union all

select ends.leaf, min(format('{} plus {} days', starts.field, days)), false, false
from (from documents.leaves anti join documents.scored_places using (leaf) where kind = 'date') as ends
inner join (from documents.leaves semi join documents.scored_places using (leaf) where kind = 'date' and row_id is null) as starts
    using (reading_id, source)
inner join (
    select source, try_cast(split_part(keys[1], ' ', 1) as int) as days
    from documents.mentions
    where keys[1] like '% day' or kind = 'number' and beside = 'net' and length(text) = 2
) using (source)
where try_cast(ends.key as date) - try_cast(starts.key as date) = days
group by ends.leaf
