-- A layout that some manual's proven table has, under a name that can mean that table.
select distinct message_key, layout_id, shape, unit_hash
from ubx.named_tables
inner join ubx.table_proofs using (table_id)
inner join ubx.layout_facts using (layout_id)
where is_proven
