-- One answer of an LLM about the claim, and why it is or is not in use.
with answers as (
    select attempt_id, extractor, unnest(reading.proposal)
    from raw.seismic_attempts
    where subject = $1 and reading.proposal is not null
)

select
    'attempt' as origin, answers.extractor, null::varchar as path,
    if(agrees, 'consistent', 'unverified') as grade,
    coalesce(agrees, false) as is_in_use,
    format('It reads the {} in card {} as {}. ', attribute, card, value) || case
        when outcome = 'lapsed' then 'The claim or the survey has changed since.'
        when agrees then 'The card has that value, and the claim agrees.'
        when not agrees then 'The card has that value, but the claim differs.'
        when bool_or(agrees is not null) over () then 'Only the earliest answer that occurs in its card counts.'
        else 'The card does not have that value, or a rule has settled the claim.'
    end as why,
    null::varchar as error
from answers
inner join qc.attempts using (attempt_id)
left join seismic.proposals using (attempt_id)
order by attempt_id
