-- One fingerprint that unflagged manuals give in a vote. It `is_established` if a page, a consensus or a note backs
-- it, or a person chose it.
select
    vote_id,
    fingerprint,
    count(*) filter (not is_waived) as manual_count,
    bool_or(is_on_page) as is_confirmed,
    min(precedence) filter (not is_waived) as note_precedence,
    count(chosen_manual) > 0 as is_chosen,
    is_confirmed or is_chosen or bool_or(status = 'consistent') or note_precedence is not null as is_established,
    manual_count >= any_value(consensus_manuals)
        and manual_count / sum(manual_count) over (partition by vote_id) >= any_value(consensus_share) as is_consensus
from ubx.final_ballots
left join ubx.noted_layouts using (vote_id, fingerprint)
left join ubx.choices using (vote_id, fingerprint)
cross join settings.ubx
where status <> 'flagged'
group by vote_id, fingerprint
