-- One row per line of a claim file, with its verdict: that of its worst inner value. A withheld claim never passes.
-- columns: id varchar, survey_id varchar, claim_key varchar, claimed_value varchar, actual_value varchar,
-- columns: verdict varchar, message varchar, evidence varchar, subject varchar, path varchar, line bigint,
-- columns: source_path varchar, not_understood varchar
with inner_values as (
    select
        *,
        count(*) over line_values > 1 as is_nested,
        seismic_gravity(verdict) = max(seismic_gravity(verdict)) over line_values as decides
    from seismic.value_verdicts
    window line_values as (partition by path, line)
),

judged as (
    select
        path,
        line,
        any_value(verdict) filter (decides) as verdict,
        if(
            bool_or(is_nested),
            to_json(list({'claim_key': claim_key, 'actual_value': actual_value} order by part_number) filter (decides))::varchar,
            any_value(actual_value ->> '$')
        ) as actual_value,
        string_agg(if(is_nested, claim_key || ': ', '') || message, ' ' order by part_number) filter (decides) as message,
        array_to_string(seismic_once(list(evidence order by part_number) filter (decides)), '; ') as evidence,
        string_agg(claim_key || ': ' || message, ' ' order by part_number) filter (not is_understood) as not_understood
    from inner_values
    group by path, line
)

select
    id,
    survey_id,
    claim_key,
    claimed_value,
    if(failure is null, actual_value, null) as actual_value,
    if(failure is not null or verdict = 'PASS' and withheld_reason is not null, 'NOT_FOUND', verdict) as verdict,
    coalesce(failure, if(judged.verdict = 'FAIL', null, withheld_reason), message) as message,
    nullif(evidence, '') as evidence,
    subject,
    path,
    line,
    source_path,
    if(failure is null, not_understood, null) as not_understood
from seismic.claims
left join judged using (path, line)
left join seismic.withheld_claims using (subject)
order by path, line
