-- One row per open claim for which an LLM named a value that really occurs in its card: the earliest such proposal,
-- so that asking again cannot fish for agreement. It `agrees` if the claim has the same words, figures and signs.
with proposed as (
    select subject, attempt_id, extractor, survey_id, claimed_value, unnest(reading.proposal)
    from qc_seismic.standing_attempts
    inner join seismic.open_claims using (subject)
    where reading.proposal is not null
)

select
    subject,
    attempt_id,
    seismic_tokens(value) = seismic_tokens(claimed_value) as agrees,
    format('{} reads the {} in card {} as {}.', extractor, attribute, card, value) as message
from proposed
inner join seismic.cards using (survey_id, card)
where
    trim(seismic_tokens(value)) <> ''
    and contains(seismic_tokens(regexp_replace(cards.text, '^\s*C\s*\d{1,2}\b', '')), seismic_tokens(value))
qualify row_number() over (partition by subject order by attempt_id) = 1
