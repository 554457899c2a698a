-- One value of a table's record: its place in its own row and column, or else what is printed there instead.
with leaves as (
    select leaf, source, array_id, row_id, field_id, wanted_kind, value, kind is not null as is_given, line, line_below
    from documents.leaves
    inner join documents.printed_rows using (array_id, row_id)
),

in_rows as (
    select
        leaf, first_token, is_flipped, is_sure, abs(step * 4 - (x0 + x1) / 2) as off_centre,
        (places.level = columns.level or abs(places.lines_down - columns.lines_down) <= 1 and places.kind = 'text')
        and step between (x0 / 4)::int - 2 and (x1 / 4)::int + 2 as is_in_column,
        is_in_column or score >= 0.9
        or places.heading >= greatest(0.35, columns.heading - 0.05)
        and (places.level in ('on', columns.level) or columns.row_count < 3)
        or is_only_of_kind and places.level = 'on' and is_sure and (places.kind = 'text' or figures_in_row = 1)
        and columns.heading < 0.7
            and count(distinct field_id) over (partition by row_id, first_token) = 1 as is_in_place,
        places.heading as own_heading,
        last_token, first_line = last_line as is_one_line, places.level, places.mention, array_id, places.source
    from documents.row_places as places
    left join documents.columns as columns using (array_id, field_id)
),

headed as (
    select source, mention, array_id
    from documents.scores
    inner join (select distinct source, array_id, field_id from leaves) using (source, field_id)
    where heading >= 0.5
),

own as (
    select * exclude (mention, array_id, source), (source, mention, array_id) in (from headed) as is_under_a_field
    from in_rows
    qualify row_number() over (
        partition by leaf order by is_in_place desc, is_in_column desc, is_flipped, is_sure desc, off_centre, first_token
    ) = 1
),

titles as (
    select distinct array_id, field_id, last_line, first_token, value, x0, x1, kind,
        (array_id, field_id) in (select array_id, field_id from documents.row_places where level = 'on') as is_carried_down
    from documents.scored_places as places
    inner join (select leaf, value from documents.leaves) using (leaf)
    semi join documents.printed_rows using (array_id)
    where kind in ('text', 'code') and is_sure and not is_prose and not is_category
        and if(
            is_carried_down,
            (leaf, first_token) in (select leaf, first_token from own where is_in_column)
            and (cells_in_line <= 1 or (array_id, field_id) in (
                select array_id, arg_min(field_id, step) from documents.columns
                    where is_column or row_count >= 2 group by array_id
            )),
            (array_id, last_line) not in (select array_id, line from documents.printed_rows)
        )
    -- A title stands in the first column, or over the first row too.
    qualify is_carried_down or min(last_line) over (partition by array_id, field_id) < (
        select min(line) from documents.printed_rows as rows where rows.array_id = places.array_id
    )
),

titled as (
    select leaf, first_token as title_token
    from (from leaves anti join (from own where is_in_place) using (leaf)) as leaves
    asof inner join titles on leaves.array_id = titles.array_id and leaves.field_id = titles.field_id and line > last_line
    where leaves.value = titles.value and line - last_line <= 40 and not (
        exists (
            from documents.mentions as others
            where others.source = leaves.source and others.line between last_line and leaves.line and if(
                others.line = last_line,
                not is_carried_down and others.kind = titles.kind and others.first_token <> titles.first_token
                    and others.cells_in_line > 2,
                (is_carried_down or titles.kind = 'code' and others.kind = 'code') and others.x0 < titles.x1
                    and titles.x0 < others.x1
            )
        )
    )
),

taken as (
    select row_id, unnest(range(first_token, if(is_one_line, last_token, first_token) + 1)) as first_token
    from own
    inner join leaves using (leaf)
    where is_in_place
),

in_column as (
    select leaf, row_id, mention, first_token, mentions.kind <> columns.kind as is_other_kind, x1 - x0 as width, 1 as choice
    from leaves
    inner join (from documents.columns where is_column and (row_count >= 2 or heading >= 0.3)) as columns
        using (source, array_id, field_id)
    inner join documents.mentions as mentions
        on leaves.source = mentions.source and leaves.line + lines_down = mentions.line
    where documents_is_in_column(step, left_side - 4, x0 - 4, x1 + 4)
        and (mentions.kind = columns.kind or columns.kind in ('code', 'currency') and mentions.kind = 'text')
        and mentions.line < coalesce(line_below, mentions.line + 1)
        and (mentions.kind <> 'text' or regexp_matches(text, '[\pL\pN]'))
),

under_heading as (
    select leaf, row_id, mention, first_token, kind <> wanted_kind as is_other_kind, x1 - x0 as width, 2 as choice
    from leaves
    inner join documents.mentions using (source, line)
    inner join documents.scores using (source, mention, field_id)
    where heading >= 0.7 and heading_text <> '' and regexp_matches(text, '[\pL\pN]')
        and (kind = wanted_kind or wanted_kind = 'code')
        and (wanted_kind <> 'text' or regexp_matches(text, '\pL') or not regexp_matches(coalesce(value, ''), '\pL{5}'))
        and (array_id, field_id) not in (select array_id, field_id from documents.columns where is_column and row_count >= 2)
),

printed as (
    select leaf, first(mention order by choice, is_other_kind, width desc, mention) as other_mention
    from (from in_column union all from under_heading)
    anti join taken using (row_id, first_token)
    anti join titled using (leaf)
    group by leaf
)

select
    leaf, coalesce(title_token, first_token) as first_token, title_token is not null as is_title,
    coalesce(is_in_place, false) as is_in_place, is_in_column, own_heading, other_mention, level, is_under_a_field,
    count(*) filter (is_in_place is not true and other_mention is not null and is_given) over same_row as differing_count,
    count(*) filter (is_in_place) over same_row as placed_count,
    count(title_token) over same_row as title_count,
    placed_count >= 2 * differing_count and placed_count + title_count >= 2 as is_row_sure
from leaves
left join own using (leaf)
left join titled using (leaf)
left join printed using (leaf)
window same_row as (partition by row_id)
