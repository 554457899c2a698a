-- One file gives a key twice, differently, and neither a page nor other manuals decide.
-- severity: error
-- on: ubx.key_standings
-- into: ubx.key_findings
select
    reading_id,
    format('{} gives {} as {}', path, name, string_agg(cells, ' and as ' order by arrival) over same_key) as message,
    cells as found
from ubx.key_standings
where origin = 'delivered' and is_sound and not is_decided_by_page
window same_key as (partition by subject, path)
qualify count(distinct fingerprint) over same_key > 1 and not (is_printed_somewhere or is_in_consensus)
