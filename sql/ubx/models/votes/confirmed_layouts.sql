-- A layout that a page confirms under this name, in whichever manual.
with stated as (
    select distinct message_key, layout_id from ubx.voted_layouts
)

select distinct message_key, stated.layout_id
from stated
inner join ubx.layout_facts as found using (layout_id)
inner join ubx.printed_shapes as shapes using (message_key, shape)
inner join ubx.layout_facts as printed on shapes.layout_id = printed.layout_id
where len(ubx_material(ubx_differences(found.facts, printed.facts))) = 0
