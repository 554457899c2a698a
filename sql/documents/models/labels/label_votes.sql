-- One label of a field in one document: one of its `x-labels`, or one that the collection's other documents print
-- beside its value. It takes two of those, and three fifths of all that have the label and a value.
with fields as (
    select
        source, field_id, row_id is not null as is_in_row, min(wanted_kind) as kind,
        bool_or(not is_null and is_first_hand) as has_value
    from documents.leaves
    where not is_category
    group by all
),

labels as materialized (
    select source, mention, kind, unnest([false, true]) as is_in_row,
        unnest([coalesce(nullif(beside, ''), above), above]) as terms, label
    from documents.mentions
),

votes as (
    select distinct source, field_id, terms
    from documents.places
    semi join (select leaf from documents.places group by leaf having count(distinct first_token) <= 4) using (leaf)
    inner join (select leaf, field_id, row_id is not null as is_in_row from documents.leaves where is_first_hand) using (leaf)
    inner join labels using (source, mention, is_in_row)
    where terms not in ('', 'number', 'amount')
),

hints as (
    select distinct hash(collection, field) as field_id, unnest(labels) as terms, true as is_hint
    from (select collection, unnest(fields, max_depth := 2) from documents.readings)
),

proposed as (
    select field_id, terms, is_hint is not null as is_hint
    from (select field_id, terms from votes group by all having count(*) >= 2)
    full join hints using (field_id, terms)
),

proposed_labels as materialized (
    select * from proposed inner join labels using (terms)
),

seen as (
    select
        source, field_id, terms, is_hint, has_value, votes.source is not null as has_voted,
        list(mention) as mentions, min(label) as label
    from proposed_labels
    inner join fields using (source, field_id, kind, is_in_row)
    left join votes using (source, field_id, terms)
    group by all
)

select source, field_id, label, is_hint, len(mentions) = 1 as is_single, unnest(mentions) as mention
from (
    select
        *,
        sum(has_voted::int) over label_of_field - has_voted::int as voters,
        sum(has_value::int) over label_of_field - has_value::int as possible_voters
    from seen
    window label_of_field as (partition by field_id, terms)
)
where is_hint or voters >= 2 and voters >= 0.6 * possible_voters
