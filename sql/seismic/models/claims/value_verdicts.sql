-- One row per inner value of a claim, with its verdict. It passes only if every statement of one reading passes.
with statements as (
    select *
    from seismic.statement_verdicts
    where strength <> 'refutes' or verdict = 'FAIL'
),

readings as (
    select
        path, line, part_number, claim_key, claimed_value, option,
        max(seismic_gravity(verdict)) as gravity,
        bool_and(attribute is not null) as is_understood,
        list({'number': statement_number, 'verdict': verdict, 'message': message, 'evidence': evidence,
            'attribute': attribute, 'actual': actual} order by statement_number) as listed
    from statements
    group by all
),

chosen as (
    select
        *,
        ['PASS', 'NOT_FOUND', 'FAIL'][gravity + 1] as verdict,
        [one for one in listed if one.verdict = verdict] as deciding,
        seismic_once([one.actual for one in listed]) as actuals
    from readings
    qualify row_number() over (partition by path, line, part_number order by gravity > 0, gravity desc, option) = 1
)

select
    path, line, part_number, claim_key,
    claimed_value::json as claimed_value,
    case
        when len(listed) = 1 or listed[1].attribute = listed[-1].attribute and len(actuals) = 1 then seismic_json(actuals[1])
        when actuals <> [] then to_json(map_from_entries(seismic_once([
            (one.attribute, seismic_json(array_to_string(seismic_once([same.actual for same in listed if same.attribute = one.attribute]), '; ')))
            for one in listed if one.actual is not null
        ])))
    end as actual_value,
    verdict,
    array_to_string(seismic_once([one.message for one in deciding]), ' ') as message,
    nullif(array_to_string(seismic_once([one.evidence for one in deciding]), '; '), '') as evidence,
    is_understood
from chosen
