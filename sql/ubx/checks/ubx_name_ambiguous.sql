-- One manual has different answers under one name, or under two spellings of it, and nothing tells them apart or says
-- which is right. Only one of them could be exported.
-- severity: error
-- on: ubx.reading_standings
-- into: ubx.vote_findings
with answers as (
    select standings.*, subject, path, readings.message
    from ubx.reading_standings as standings
    inner join ubx.readings as readings using (reading_id)
    where standings.origin = 'delivered' and is_sound
        and not (is_decided_by_page or is_printed_somewhere or has_consensus)
)

select
    mine.reading_id,
    format(
        '{} has the same name and another layout, and only one can be exported. Add the manual''s PDF to settle it',
        min(other.subject)
    ) as message
from answers as mine
inner join answers as other using (vote_id, manual, message_key)
where mine.subject <> other.subject and mine.fingerprint <> other.fingerprint
    and (mine.path = other.path or mine.message <> other.message)
group by mine.reading_id
