-- The printed table's offsets or length do not add up. The reader's word alone cannot tell a misprint from a dropped
-- row.
-- severity: error
-- on: ubx.table_proofs
-- into: ubx.page_findings
select reading_id, format('The table on page {} does not add up: {}', page, arithmetic_fault) as message, page
from ubx.page_ties
inner join ubx.table_proofs using (table_id)
where doubt is null and arithmetic_fault is not null and (verdict = 'misprint' or reading_id = table_id)
