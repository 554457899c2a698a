-- One published layout's direction in its standard spelling, and as printed: the page's, or else the commonest.
with stated as (
    select vote_id, fingerprint, table_id as definition_id, precedence, 0 as manual_count from ubx.detail_pages
    union all
    select vote_id, fingerprint, definition_id, null, count(*)
    from ubx.final_ballots
    inner join (select reading_id, definition_id from ubx.readings) using (reading_id)
    where status <> 'flagged'
    group by all
),

spelled as (
    select *, nullif(trim(regexp_replace(lower(printed_direction), '\PL+', '_', 'g'), '_'), '') as spelling
    from stated
    inner join (select definition_id, definition.direction as printed_direction from ubx.stated_definitions)
        using (definition_id)
),

spellings as (
    select direction, unnest(string_split(spellings, ' ')) as spelling from ubx.directions
),

counted as (
    select
        vote_id, fingerprint, coalesce(direction, spelling) as direction,
        first(printed_direction order by precedence nulls last, manual_count desc, printed_direction) as printed_direction,
        min(precedence) as precedence,
        sum(manual_count) as manual_count
    from spelled
    left join spellings using (spelling)
    where spelling is not null
    group by all
)

select vote_id, fingerprint, direction, printed_direction
from counted
qualify row_number() over (partition by vote_id, fingerprint order by precedence nulls last, manual_count desc, direction) = 1
