-- One key of a manual with its status, and the reading that it uses: none if it is still missing. One that
-- `is_on_page` has the page's cells, so it has no unit that the page lacks. A person's word alone is no page.
with used as (
    select
        subject, bases.manual, bases.name, status, checked_status, is_waived, reason, reading_id, origin, fingerprint,
        coalesce(verdict = 'confirms', false) and status <> 'flagged' as is_on_page
    from ubx.key_bases as bases
    inner join qc_ubx.statuses using (subject)
    left join (select reading_id, origin, fingerprint, verdict from ubx.key_standings) using (reading_id)
)

select
    used.*, stated_name, key_id, data_type, scale, multiplier, unit, main_unit, standard_unit, unit_key, description, cells,
    printed.comment, printed.page, printed.box
from used
left join (select subject, reading_id as printed_id, comment, page, box from ubx.printed_keys) as printed using (subject)
left join ubx.key_readings as shown on if(is_on_page, printed_id, used.reading_id) = shown.reading_id
