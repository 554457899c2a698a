-- One layout under one name, and what tells it from others of that name. A version or selector with no stated value
-- takes the one on which its fingerprint's other readings agree.
with counted as (
    select
        name,
        format_id,
        bool_or(origin = 'printed') as is_printed,
        bool_or(origin <> 'attempt') as is_original,
        count(*) filter (is_sound and is_first_hand) as sound_count
    from ubx.reading_formats
    group by all
),

stated as (
    select * from counted inner join ubx.layouts on format_id = layout_id
),

peers as (
    select
        name,
        fingerprint,
        coalesce(
            ubx_only_value(list(distinct version) filter (version is not null and is_printed)),
            ubx_only_value(list(distinct version) filter (version is not null))
        ) as peer_version,
        ubx_only_value(list(distinct selector_value) filter (selector_value is not null)) as peer_selector_value
    from stated
    where is_original
    group by name, fingerprint
)

select
    name, format_id, sound_count, fingerprint, has_version, version_field, is_empty, length_key, selector_field,
    coalesce(version, peer_version) is not null and has_version as is_version_stated,
    coalesce(version, peer_version, 0) as version,
    coalesce(selector_value, peer_selector_value) as selector_value
from stated
left join peers using (name, fingerprint)
