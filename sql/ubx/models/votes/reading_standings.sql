-- One usable reading, and what speaks for it beyond its own page.
select
    reading_id,
    readings.manual,
    readings.message,
    message_key,
    readings.layout_id,
    vote_id,
    layouts.fingerprint,
    coalesce(verdict, 'unsure') <> 'unsure' or reading_id in (
        select reading_id from ubx.invented_readings
    ) as is_decided_by_page,
    confirmed.layout_id is not null as is_printed_somewhere,
    noted.precedence is not null as is_noted,
    dissents.discrepancy as unit_discrepancy,
    coalesce(is_consensus, false) as has_consensus,
    has_consensus and layouts.fingerprint = tallies.fingerprint and unit_discrepancy is null as is_in_consensus
from ubx.readings as readings
inner join ubx.reading_votes using (reading_id)
inner join ubx.layouts as layouts using (layout_id)
left join ubx.page_ties using (reading_id)
left join ubx.confirmed_layouts as confirmed using (message_key, layout_id)
left join ubx.unit_dissents as dissents using (vote_id, layout_id)
left join ubx.noted_layouts as noted using (vote_id, fingerprint)
left join ubx.tallies as tallies using (vote_id)
where is_usable
