-- One message on which manuals really differ, and the `ruling`: `person`, `protocol_note`, `latest_firmware` or
-- `undecided`.
-- The newer manuals are those with the canonical layout. ubx.layout_manuals has each layout's manuals and pages.
with sides as (
    select
        vote_id,
        list(manual order by manual) filter (role = 'source') as newer_manuals,
        list(manual order by manual) filter (role = 'alternative') as older_manuals,
        list(distinct discrepancy order by discrepancy) filter (role = 'alternative') as discrepancies
    from ubx.message_sources
    where vote_id in (select vote_id from ubx.winners where ruling is not null)
    group by vote_id
)

select
    vote_id, messages.message, variant, version, messages.fingerprint, ruling,
    coalesce(chosen_manual, manual) as canonical_source, newer_manuals, older_manuals, discrepancies,
    choice_reason
from ubx.winners
inner join ubx.messages as messages using (vote_id)
inner join sides using (vote_id)
left join ubx.choices using (vote_id)
where ruling is not null
