-- One vote in which a person named the canonical manual. The latest decision holds.
select vote_id, fingerprint, manual as chosen_manual, decisions.reason as choice_reason
from ubx.final_ballots
inner join qc_ubx.standing_decisions as decisions using (subject)
where ruling = 'canonical' and status <> 'flagged'
qualify row_number() over (partition by vote_id order by decision_id desc) = 1
