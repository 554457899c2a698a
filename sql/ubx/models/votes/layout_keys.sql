-- A layout and the keys by which a refutation can reach it: its `shape` alone, or `in_full` with its units, version and
-- selector.
select layout_id, shape, concat_ws(' ', shape, unit_hash, version, selector_value) as in_full, is_empty
from ubx.layout_facts
inner join ubx.layouts using (layout_id)
