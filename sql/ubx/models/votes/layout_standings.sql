-- One layout in one vote and under one name, and what speaks for it beyond a reading's own page.
select
    vote_id,
    message_key,
    layout_id,
    voted.fingerprint,
    confirmed.layout_id is not null as is_printed_somewhere,
    noted.precedence is not null as is_noted,
    dissents.discrepancy as unit_discrepancy,
    coalesce(is_consensus, false) as has_consensus,
    has_consensus and voted.fingerprint = tallies.fingerprint and unit_discrepancy is null as is_in_consensus
from ubx.voted_layouts as voted
left join ubx.confirmed_layouts as confirmed using (message_key, layout_id)
left join ubx.unit_dissents as dissents using (vote_id, layout_id)
left join ubx.noted_layouts as noted using (vote_id, fingerprint)
left join (select * exclude (layout_id) from ubx.tallies) as tallies using (vote_id)
