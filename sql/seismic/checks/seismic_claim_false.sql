-- The survey's file states something other than what is claimed.
-- severity: error
-- on: seismic.verdicts
-- into: seismic.claim_findings
with implied_units as (
    select path, line, min(unit) as unit
    from seismic.statements
    where number is not null and other_survey_id is null and option = 0
    group by path, line
    having count(distinct unit) = 1 and count(unit) = count(*)
)

select
    subject,
    format('The claim on {} of {} is false. {} See {}.', claim_key, survey_id, message, evidence) as message,
    actual_value as expected,
    -- A unit in the key may be all that is wrong.
    concat_ws(' ', claimed_value, if(regexp_matches(claimed_value, '^[^\pL°'']*$'), unit, null)) as found
from seismic.verdicts
left join implied_units using (path, line)
where verdict = 'FAIL'
