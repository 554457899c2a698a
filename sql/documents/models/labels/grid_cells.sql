-- One figure of a record that is no row of a table: the place that has its row and its column, or else what is printed
-- where its array's other figures have their row and its period has its column.
with records as (
    select * exclude (array_id) from documents.grid_records
),

found as (
    select qualified.*, field_id, period, beside, reading_id, dated, about
    from (from documents.qualified_places where is_qualified and qualifier_count > 0) as qualified
    inner join (select leaf, first_token, field_id, mention from documents.scored_places) using (leaf, first_token)
    inner join documents.mentions using (source, mention)
    inner join records using (row_id)
    where qualified.score >= if(is_named_beside, 0.15, 0.5)
),

periods as (
    select distinct reading_id, dated, period from found where period <> ''
),

wanted as (
    select leaf, source, array_id, row_id, field_id, about, period, value, key
    from documents.leaves
    inner join records using (row_id, reading_id)
    inner join periods using (reading_id, dated)
    where wanted_kind = 'number'
),

labels as (
    select source, field_id, period, beside, max(score) as score
    from documents.mentions
    inner join documents.scores using (source, mention)
    where period <> '' and score >= 0.5
    group by all
),

outranked as (
    select distinct leaf, first_token
    from found
    inner join wanted using (leaf, source, field_id)
    inner join labels on labels.source = wanted.source and labels.field_id = wanted.field_id and labels.period = wanted.period
    where labels.score > found.score + if(labels.beside = found.beside, 0.25, 0.12)
),

own as (
    select
        leaf, first_token, printed_qualifiers,
        is_named_beside or outranked.leaf is null as is_in_place
    from found
    left join outranked using (leaf, first_token)
    qualify row_number() over (partition by leaf order by is_in_place desc, score desc, first_token) = 1
),

rows as (
    select array_id, field_id, about, line, max(score) as score, list(distinct row_id) as row_ids, list(distinct value) as taken
    from found
    inner join (select leaf, value from documents.leaves) using (leaf)
    semi join (from own where is_in_place) using (leaf)
    group by all
),

printed as (
    select leaf, first(mention order by len(row_ids) desc, rows.score desc, mention) as other_mention
    from wanted
    inner join rows using (array_id, field_id, about)
    inner join documents.mentions using (source, line, period)
    semi join (from documents.scores where score >= 0.5) using (source, mention, field_id)
    where not list_contains(row_ids, row_id) and rows.score >= 0.6
        and ((leaf, line) not in (select leaf, first_line from documents.scored_places) or list_contains(taken, value))
        and not coalesce(list_contains(keys, key), false)
    group by leaf
)

select leaf, first_token, printed_qualifiers, coalesce(is_in_place, false) as is_in_place, other_mention
from own
full join printed using (leaf)
