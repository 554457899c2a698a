-- One attempt on the subject, with its cost.
select
    strftime(created_at::timestamp, '%Y-%m-%d %H:%M') as made_at,
    action, extractor, outcome, cost_usd, input_tokens, output_tokens,
    if(outcome = 'lapsed', 'The input files have changed since.', failure) as note
from qc.attempts
where subject = $1
order by created_at, attempt_id
