-- One version of a key that is held against the other keys of its manual, which are those with `is_counted`: the
-- proven rows, and the ballots on which no page decides. One that other manuals bear out is not blamed for a clash.
select
    reading_id, subject, manual, name, key_id,
    regexp_extract(name, '^[^-]*-[^-]*') as group_name,
    (key_id >> 16) & 255 as group_id,
    if(is_decided_by_page, origin = 'printed', reading_id in (select reading_id from ubx.key_ballots)) as is_counted,
    is_usable and (verdict = 'confirms' or not (is_printed_somewhere or is_in_consensus)) as can_be_blamed,
    verdict = 'confirms' as is_confirmed
from ubx.key_standings
where is_sound and verdict not in ('refutes', 'invented')
