-- One layout in a vote, and how many manuals print another and are known to be older than one that has it. They show
-- that the message changed, and are no votes against it.
with pages as (
    select vote_id, manual, fingerprint, published, firmware_line, firmware_number
    from ubx.ballots
    semi join (from ubx.page_ties where verdict = 'confirms') using (reading_id)
    inner join ubx.manuals using (manual)
),

newest as (
    select vote_id, fingerprint, firmware_line, max(firmware_number) as firmware_number, max(published_from) as published_from
    from ubx.ballots
    semi join pages using (vote_id)
    inner join ubx.manuals using (manual)
    where is_sound
    group by all
)

select vote_id, newest.fingerprint, count(distinct pages.manual) as earlier_count
from newest
inner join pages using (vote_id)
where pages.fingerprint <> newest.fingerprint and (
    pages.published < newest.published_from
    or pages.firmware_line = newest.firmware_line and pages.firmware_number < newest.firmware_number
)
group by all
