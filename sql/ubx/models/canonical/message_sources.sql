-- One manual's vote on a canonical message, with its firmware and pages. Its `role` is `source` if it agrees,
-- `alternative` if it has another established or accepted layout, and otherwise `outlier`. `discrepancy` says how it differs.
-- stored: never
with roles as (
    select
        ballots.*,
        difference,
        case
            when status = 'flagged' then 'outlier'
            when not is_canonical then case when is_established or is_waived then 'alternative' else 'outlier' end
            when contains(difference, 'the unit of ') and not is_on_page then 'outlier'
            else 'source'
        end as role
    from ubx.final_ballots as ballots
    inner join ubx.layout_departures using (vote_id, layout_id)
)

select
    vote_id, roles.manual, roles.subject, roles.message, reading_id, fingerprint, status, role,
    is_waived, is_on_page,
    case when role <> 'source' then coalesce(difference, reason) end as discrepancy,
    firmware, protocol_version, published, table_id, pages
from roles
inner join ubx.manuals using (manual)
left join ubx.page_ties using (reading_id)
left join ubx.printed_tables using (table_id)
