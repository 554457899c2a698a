-- Manuals really differ on a message, and neither their covers nor their names say which firmware is the latest.
-- severity: warn
-- on: ubx.adjudications
-- into: qc_ubx.final_findings
select
    subject,
    format(
        'Manuals differ on {} and their order is unknown. Name the canonical_source in a protocol note', cases.message
    ) as message
from ubx.adjudications as cases
inner join ubx.message_sources using (vote_id)
where ruling = 'undecided' and is_on_page
