-- One manual's vote on a canonical message, with its firmware and pages. Its `role` is `source` if it agrees,
-- `alternative` if it has another established or accepted layout, and otherwise `outlier`. `discrepancy` says how it differs.
with ballots as (
    select
        ballots.*,
        winners.fingerprint as canonical_fingerprint,
        readings.layout_id as canonical_layout_id
    from ubx.final_ballots as ballots
    inner join ubx.winners as winners using (vote_id)
    inner join ubx.readings as readings on winners.reading_id = readings.reading_id
),

compared as (
    select
        layout_id,
        canonical_layout_id,
        ubx_in_words(list_filter(
            ubx_differences(found.facts, expected.facts), lambda d: d.kind in ('shape', 'unit', 'identity')
        )) as difference
    from (select distinct layout_id, canonical_layout_id from ballots where layout_id <> canonical_layout_id)
    inner join ubx.layout_facts as found using (layout_id)
    inner join ubx.layout_facts as expected on canonical_layout_id = expected.layout_id
),

roles as (
    select
        ballots.*,
        difference,
        case
            when status = 'flagged' then 'outlier'
            when fingerprint <> canonical_fingerprint
                then case when is_established or is_waived then 'alternative' else 'outlier' end
            when contains(difference, 'the unit of ') and not is_on_page then 'outlier'
            else 'source'
        end as role
    from ballots
    left join compared using (layout_id, canonical_layout_id)
    left join ubx.candidates using (vote_id, fingerprint)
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
