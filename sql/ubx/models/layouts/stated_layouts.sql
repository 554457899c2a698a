-- One distinct layout, whoever stated it. Checks and comparisons work on these, not on each manual's copy.
with stated as (
    select layout_id, ubx_layout(definition) as layout
    from (select layout_id, min(definition_id) as definition_id from ubx.extractions group by layout_id)
    inner join ubx.stated_definitions using (definition_id)
    union all
    select layout_id, layout from ubx.printed_tables
    union all
    select ubx_layout_id(ubx_layout(reading)), ubx_layout(reading) from raw.ubx_attempts where reading.key is null
),

distinct_layouts as (
    select distinct on (layout_id) layout_id, layout from stated where layout_id is not null
)

select layout_id, unnest(layout), layout.version_field is not null as has_version from distinct_layouts
