-- One vote: a name, a version and a variant. The variant is named by its selector (type2) or its usual length (len8,
-- len4plus), and is null where the name and version have one format apart from an empty poll.
with lengths as (
    select
        vote_id, name, version, has_version, is_empty, selector_key, length_key, layout_key,
        sum(sound_count) as sound_count
    from ubx.format_votes
    group by all
),

votes as (
    select
        *,
        concat_ws('-', coalesce(nullif(selector_key, ''), length_key), layout_key) as label,
        sound_count > 0 and not is_empty as is_established
    from lengths
    qualify row_number() over (partition by vote_id order by sound_count desc, length_key, is_empty) = 1
)

select
    vote_id,
    name,
    version,
    case
        when count(*) over siblings = 1 or (is_established and count(*) filter (is_established) over siblings = 1)
            then null
        when count(*) over (partition by name, version, label) = 1 then label
        else concat_ws(
            '-', nullif(selector_key, ''), length_key, layout_key, case when not has_version then 'unversioned' end
        )
    end as variant
from votes
window siblings as (partition by name, version)
