-- A printed table that a name can mean. A suffix picks among the tables of one name, by title, direction, version or
-- length. A known suffix that picks none means a variant that is not printed; an unknown one then says nothing.
with candidates as (
    select
        matches.manual,
        matches.message_key,
        table_id,
        tables.layout_id,
        suffix is not null and (suffixes.suffix is not null or regexp_full_match(suffix, 'V\d+')) as is_known_suffix,
        coalesce(
            contains(ubx_words(definition.description), ubx_words(suffix))
            or regexp_matches(lower(definition.direction), direction_pattern)
            or (direction_pattern is not null and definition.direction is null)
            or (suffix = 'POLL' and is_empty)
            or suffix = 'V' || coalesce(version, 0)
            or (suffix = 'LONG' and plain_bytes > min(plain_bytes) filter (not is_empty) over namesakes)
            or (suffix = 'SHORT' and not is_empty and plain_bytes < max(plain_bytes) over namesakes),
            false
        ) as fits
    from ubx.name_matches as matches
    inner join ubx.printed_tables as tables on matches.manual = tables.manual and printed_key = tables.message_key
    inner join ubx.layouts using (layout_id)
    left join ubx.suffixes as suffixes using (suffix)
    window namesakes as (partition by matches.manual, matches.message_key)
)

select manual, message_key, table_id, layout_id
from candidates
qualify fits or not (is_known_suffix or bool_or(fits) over (partition by manual, message_key))
