-- The reader could not prove a key's row, so it neither confirms nor refutes the reading.
-- severity: warn
-- on: ubx.printed_keys
-- into: ubx.key_findings
select
    reading_id,
    concat(
        'The row on page ', page, ' is no evidence (', obstacle, ')', if(agrees, '', ', and reads ' || printed_cells),
        '; compare it by eye'
    ) as message
from ubx.key_standings
inner join (select subject, obstacle, cells as printed_cells from ubx.printed_keys where not is_contradicted) using (subject)
where is_usable and verdict = 'unsure'
