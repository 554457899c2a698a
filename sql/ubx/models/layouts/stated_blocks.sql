-- The fixed part (block 0) or one group of a layout. An array of varying length in the fixed part, such as U1[N],
-- is the last group written another way.
with regrouped as (
    select
        layout_id,
        list_filter(fields, lambda f: f.count is not null) as fixed_fields,
        groups || list_transform(list_filter(fields, lambda f: f.count is null), lambda f: {
            'repeat': null, 'size_bytes': null, 'base_offset': f.byte_offset,
            'count_field': list_filter(fields, lambda other: lower(other.name) = lower(f.count_text))[1].name,
            'constant_count': null, 'fields': [struct_update(f, byte_offset := 0, count := 1)]
        }) as groups
    from ubx.stated_layouts
),

groups as (
    select layout_id, generate_subscripts(groups, 1) as block, unnest(groups) as g from regrouped
)

select layout_id, 0 as block, fixed_fields as fields from regrouped
union all by name
select
    layout_id,
    block,
    coalesce(g.repeat, case when g.count_field is null then 'fill' else 'count_field' end) as repeat,
    g.size_bytes as stated_size,
    g.base_offset,
    g.count_field,
    g.constant_count,
    g.fields
from groups
