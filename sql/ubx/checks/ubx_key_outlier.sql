-- A key differs from the consensus of the other manuals, and no page bears it out.
-- severity: error
-- on: ubx.key_standings
-- into: ubx.key_findings
select
    reading_id,
    format(
        '{} of {} manuals agree on {}, but here it is {}. Add the manual''s PDF to settle it',
        consensus_count, total_count, consensus_cells, cells
    ) as message,
    consensus_cells as expected,
    cells as found
from ubx.key_standings
where is_usable and consensus_count is not null and not (is_decided_by_page or is_in_consensus or is_printed_somewhere)
