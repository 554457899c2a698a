-- The reader could not prove the printed table, so it neither confirms nor refutes the reading.
-- severity: warn
-- on: ubx.table_proofs
-- into: ubx.page_findings
select
    reading_id,
    format(
        'The table on page {} is no evidence ({}); compare it by eye', page, coalesce(doubt, arithmetic_fault)
    ) as message,
    page
from ubx.page_ties
inner join ubx.table_proofs using (table_id)
where verdict = 'unsure' and not is_proven and (doubt is not null or reading_id <> table_id)
