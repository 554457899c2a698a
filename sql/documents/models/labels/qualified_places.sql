-- One place of a figure in a record that is no row of a table, as where a row's periods are records of their own. The
-- record's texts qualify the figure. Each must be printed in the figure's row or above it, or be a period that the
-- document's other figures show to be its column's. One that is null asks for a place that none of its field's names.
with records as (
    select *, count(distinct row_id) over (partition by array_id) as row_count
    from documents.leaves
    where row_id is not null and array_id not in (select array_id from documents.printed_rows)
),

qualifiers as (
    select
        leaf as qualifier, reading_id, array_id, row_id, field_id as qualifier_field, coalesce(text_key, key) as name,
        try_cast(regexp_extract(value, '(19|20)\d\d') as int) as year
    from records
    where not is_category and usual_kind <> 'currency'
    window same_field as (partition by array_id, field_id)
    qualify if(
        kind = 'number',
        bool_and(regexp_full_match(value, '(19|20)\d\d')) over same_field and count(*) over same_field > 1,
        year is not null or count(distinct value) over same_field > 1 or count(*) over same_field < row_count
    )
),

places as (
    select places.*, period
    from documents.scored_places as places
    semi join records using (leaf)
    inner join (
        select source, mention, if(count(*) over (partition by source, line, period, unit, form = 'changed') = 1, period,
            '') as period
        from documents.mentions
        where kind = 'number'
    ) using (source, mention)
    where places.kind = 'number' and leaf not in (select qualifier from qualifiers)
),

votes as (
    select reading_id, name, period, count(distinct array_id) as array_count
    from (from places where score >= 0.3 qualify count(*) over (partition by leaf) <= 12)
    inner join qualifiers using (array_id, row_id)
    where period <> '' and year - right(period, 4)::int between -1 and 1
    group by all
),

periods as (
    select reading_id, name, period from votes
    qualify array_count >= 3 and array_count >= 0.2 * sum(array_count) over (partition by reading_id, period)
),

-- Each name of a field is looked for once in its array, whichever record has it.
names as (
    select distinct array_id, qualifier_field, name, year, page, first_line, last_line, x0, x1
    from qualifiers
    inner join (select leaf as qualifier, page, first_line, last_line, x0, x1 from documents.scored_places where is_sure)
        using (qualifier)
),

named as (
    select
        leaf, first_token, row_id, qualifier_field, name,
        bool_or(places.first_line between names.first_line and names.last_line) as is_beside
    from places
    inner join names using (array_id, page)
    where places.first_line between names.first_line and names.last_line
        or places.first_line - names.last_line between 1 and 40 and names.x0 < places.x1 and places.x0 < names.x1
        or places.first_line - names.last_line between 1 and 6 and names.x1 < places.x0 and year is null and places.score >= 0.5
    group by all
),

printed as (
    select leaf, first_token, qualifier, is_beside from named inner join qualifiers using (row_id, qualifier_field, name)
    union all
    select leaf, first_token, qualifier, false
    from places
    inner join (from qualifiers where name is null) using (row_id)
    anti join named using (leaf, first_token, qualifier_field)
    where score >= 0.8
)

select
    places.leaf, places.first_token, any_value(places.source) as source, any_value(places.array_id) as array_id,
    any_value(places.row_id) as row_id, any_value(first_line) as line, any_value(score) as score,
    coalesce(bool_and(printed.qualifier is not null or periods.name is not null) filter (qualifiers.qualifier is not null), true)
        as is_qualified,
    count(qualifiers.qualifier) as qualifier_count,
    coalesce(bool_or(is_beside), false) as is_named_beside,
    list(distinct printed.qualifier) as printed_qualifiers
from places
left join qualifiers using (row_id)
left join printed on places.leaf = printed.leaf and places.first_token = printed.first_token
    and qualifiers.qualifier = printed.qualifier
left join periods on qualifiers.reading_id = periods.reading_id and qualifiers.name = periods.name
    and places.period = periods.period
group by places.leaf, places.first_token
