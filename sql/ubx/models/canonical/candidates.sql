-- One fingerprint that unflagged manuals give in a vote. It `is_established` if a page, a consensus or a note backs it.
select
    vote_id,
    fingerprint,
    count(*) as manual_count,
    bool_or(is_trusted(status)) as is_confirmed,
    min(precedence) as note_precedence,
    is_confirmed or bool_or(status = 'consistent') or note_precedence is not null as is_established
from ubx.final_ballots
left join ubx.noted_layouts using (vote_id, fingerprint)
where status <> 'flagged'
group by vote_id, fingerprint
