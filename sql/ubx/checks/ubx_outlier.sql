-- A reading differs from the consensus of the other manuals, and no page or protocol note bears it out.
-- severity: error
-- on: ubx.tallies
-- into: ubx.vote_findings
with worded as (
    select
        vote_id,
        message_key,
        standings.layout_id,
        format(
            '{} of {} manuals agree on another layout: here {}. Add the manual''s PDF to settle it',
            agreement_count,
            total_count,
            coalesce(
                case when standings.fingerprint = tallies.fingerprint then unit_discrepancy end,
                ubx_in_words(ubx_material(ubx_differences(found.facts, expected.facts))),
                ubx_in_words(ubx_differences(found.facts, expected.facts)),
                'a unit is given or left out'
            )
        ) as message,
        tallies.fingerprint as expected,
        standings.fingerprint as found
    from ubx.layout_standings as standings
    inner join ubx.tallies as tallies using (vote_id)
    inner join ubx.layout_facts as found on standings.layout_id = found.layout_id
    inner join ubx.layout_facts as expected on tallies.layout_id = expected.layout_id
    where has_consensus and not (is_in_consensus or is_printed_somewhere or (is_noted and unit_discrepancy is null))
)

select reading_id, message, expected, found
from ubx.reading_votes
inner join worded using (vote_id, message_key, layout_id)
where is_usable and not is_decided_by_page
