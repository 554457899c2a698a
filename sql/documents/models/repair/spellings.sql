-- One field of a reading, with how verified values spell what their places print: the field's own in the collection,
-- and the reading's where a sign or a caption's scale is concerned.
with examples as materialized (
    select
        reading_id, causes.source, first_token, causes.field_id, value, number, causes.is_flipped, causes.sign,
        if(mentions.kind = 'number' and len(keys) = 2, abs(number) = keys[2]::double, null) as is_scaled,
        (places.source, places.first_token, places.last_token) in (select source, first_token, last_token from documents.mentions)
        or places.first_line < places.last_line and not places.is_prose as is_whole
    from documents.causes as causes
    inner join documents.scored_places as places using (leaf, first_token)
    left join documents.mentions as mentions on places.source = mentions.source and places.mention = mentions.mention
    where support is not null and causes.is_sure
),

-- A place is one example, however many readings have it.
in_collection as (
    select
        field_id, max(value) as example, count(distinct (source, first_token)) as example_count,
        avg(coalesce(is_whole, false)::int) >= 0.8 as are_whole
    from examples
    group by field_id
),

in_reading as (
    select reading_id, avg(is_scaled::int) as scaled_share, bool_or(is_flipped) as has_flipped,
        count(*) filter (sign in ('minus', 'brackets') and not is_flipped) as kept_count,
        count(*) filter (is_flipped) as flipped_count
    from examples
    group by reading_id
),

by_side as (
    select reading_id, field_id, list(distinct sign) filter (number < 0) as negative_signs,
        list(distinct sign) filter (number > 0) as positive_signs
    from examples
    group by all
),

in_column as (
    select reading_id, field_id, sign = 'none' as is_plain, avg(is_flipped::int) as flipped_share from examples group by all
)

select
    reading_id, field_id, example, coalesce(example_count, 0) as example_count, are_whole, scaled_share,
    coalesce(negative_signs, []) as negative_signs, coalesce(positive_signs, []) as positive_signs,
    -- The sign that a figure gets if it is printed without one, and with one. Null where the reading does not tell.
    case when plain.flipped_share = 1 then -1 when plain.flipped_share = 0 or has_flipped is not true then 1 end as plain_sign,
    case when kept_count > 0 and not has_flipped then -1 when kept_count = 0 and flipped_count >= 2 then 1 end as marked_sign
from (select distinct reading_id, field_id from documents.leaves)
left join in_collection using (field_id)
left join by_side using (reading_id, field_id)
left join in_reading using (reading_id)
left join (from in_column where is_plain) as plain using (reading_id, field_id)
