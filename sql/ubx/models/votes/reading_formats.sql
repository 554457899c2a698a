-- One reading with a layout, and what tells its format from others of that name. The page's table decides where there
-- is one. A version or selector with no stated value takes the one on which its layout's other readings agree.
with stated as (
    select
        reading_id,
        readings.manual,
        origin,
        coalesce(tables.message_key, names.name) as name,
        layouts.*,
        reading_id not in (select reading_id from ubx.structure_findings where severity = 'error') as is_sound,
        origin <> 'attempt' or (
            readings.subject in (select subject from ubx.unread_tables)
            and reading_id in (select reading_id from ubx.text_support where is_supported and not saw_consensus)
        ) as is_first_hand
    from ubx.readings as readings
    inner join ubx.vote_names as names using (message_key)
    left join (select * from ubx.page_ties where verdict <> 'unsure') using (reading_id)
    left join ubx.printed_tables as tables using (table_id)
    inner join ubx.layouts as layouts on coalesce(table_layout_id, readings.layout_id) = layouts.layout_id
),

peers as (
    select
        name,
        fingerprint,
        coalesce(
            ubx_only_value(list(distinct version) filter (version is not null and origin = 'printed')),
            ubx_only_value(list(distinct version) filter (version is not null))
        ) as peer_version,
        ubx_only_value(list(distinct selector_value) filter (selector_value is not null)) as peer_selector_value
    from stated
    where origin <> 'attempt'
    group by name, fingerprint
)

select
    reading_id,
    manual,
    origin,
    is_sound,
    is_first_hand,
    name,
    has_version,
    coalesce(version, peer_version, 0) as version,
    is_empty,
    length_key,
    selector_field,
    coalesce(selector_value, peer_selector_value) as selector_value
from stated
left join peers using (name, fingerprint)
