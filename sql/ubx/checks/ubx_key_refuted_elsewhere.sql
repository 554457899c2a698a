-- A key is as another manual's extraction has it, whose page refutes it, and no page confirms it.
-- severity: error
-- on: ubx.key_standings
-- into: ubx.key_findings
select
    reading_id,
    format(
        'The extraction of {} also has {} as {}, and that manual does not print it so. Add this manual''s PDF to settle it',
        refuting_manual, name, cells
    ) as message,
    cells as found
from ubx.key_standings
where is_usable and refuting_manual is not null and not (is_decided_by_page or is_printed_somewhere)
