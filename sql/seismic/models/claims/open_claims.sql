-- One row per claim that an LLM may be asked about: it has one value, no rule understood it, and its survey has a text header.
with headers as (
    select survey_id, string_agg(card || ': ' || text, chr(10) order by card) as cards
    from seismic.cards
    where trim(text) <> '' and survey_id in (select survey_id from seismic.verdicts where not_understood is not null)
    group by survey_id
)

select subject, basis, claims.survey_id, claims.claim_key, claims.claimed_value, cards
from seismic.claims as claims
inner join seismic.verdicts using (subject)
inner join headers on claims.survey_id = headers.survey_id
where
    verdict = 'NOT_FOUND' and not_understood is not null and claims.claim_key is not null
    and not regexp_matches(claims.claimed_value, '^\s*[\[{]')
