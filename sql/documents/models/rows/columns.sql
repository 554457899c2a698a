-- One field of a table, with the column that most of its values stand in, and how well that column's heading names
-- this field and the best of the record's others.
with votes as (
    select
        source, array_id, field_id, level, step,
        count(distinct row_id) as row_count,
        greatest(max(heading), avg(if(score >= 0.9, score, 0))) as heading,
        arg_max(is_learned, (heading, -first_line)) as is_learned,
        arg_max(mentions, (heading, -first_line)) as top_mentions,
        min(lines_down) as lines_down,
        median(x0) filter (kind = 'text') as left_side,
        median(abs(step * 4 - (x0 + x1) / 2)) as off_centre
    from (select *, unnest(documents_steps(x0, x1)) as step from documents.row_places)
    group by all
),

chosen as (
    select *
    from votes
    qualify row_number() over (
        partition by array_id, field_id order by row_count + 1.2 * least(heading, 1) + 0.1 * (level = 'on')::int desc,
        off_centre, step
    ) = 1
),

others as (
    select tops.array_id, tops.field_id, max(scores.heading) as other_heading,
        arg_max(siblings.field, scores.heading) as other_field
    from (select source, array_id, field_id, step, unnest(top_mentions) as mention from chosen) as tops
    inner join documents.scores as scores on tops.source = scores.source and tops.mention = scores.mention
    inner join (select distinct array_id, field_id, field from documents.leaves) as siblings
        on tops.array_id = siblings.array_id and scores.field_id = siblings.field_id
    left join chosen as own on tops.array_id = own.array_id and scores.field_id = own.field_id
    where scores.field_id <> tops.field_id and (own.heading is null or own.heading < scores.heading - 0.15
        or own.step = tops.step)
    group by all
),

strays as (
    select array_id, field_id
    from chosen
    inner join documents.printed_rows as next_row using (array_id)
    inner join documents.mentions as mentions on chosen.source = mentions.source and next_row.line - 1 = mentions.line
    where level = 'on' and coalesce(line_above, -9) < mentions.line - 2 and kind = 'number' and cells_in_line = 1 and beside = ''
        and step between (x0 / 4)::int and (x1 / 4)::int and heading_text <> ''
),

counts as (
    select array_id, field_id, count(kind) as value_count, count(*) as table_rows, mode(wanted_kind order by wanted_kind) as kind,
        bool_and(kind = 'text' and regexp_matches(value, '\pL{3}')) is true as has_words
    from documents.leaves
    semi join documents.printed_rows using (row_id)
    group by all
)

select
    chosen.* exclude (top_mentions, off_centre),
    kind, has_words, value_count, table_rows, other_field,
    coalesce(other_heading, 0) as other_heading,
    row_count >= 0.5 * value_count and (row_count >= 2 or heading >= 0.3 or table_rows = 2 and level = 'on') as is_column,
    count(*) over (partition by array_id, kind) = 1 as is_only_of_kind,
    (array_id, field_id) in (select array_id, field_id from strays) as is_out_of_line,
    max(row_count) filter (heading >= 0.3) over (partition by array_id, level, step) > row_count as is_taken
from chosen
inner join counts using (array_id, field_id)
left join others using (array_id, field_id)
