-- One row per inner value of a claim, with its verdict. It passes only if every statement of one reading passes.
-- The values of a line that share an option, as an origin's X and Y do, get the one that bears most of them out.
with shared_options as (
    select path, line, option
    from seismic.statement_verdicts
    where shares_option
    group by path, line, option
    qualify row_number() over (partition by path, line order by -count_if(verdict = 'PASS'), -count_if(verdict = 'FAIL'), option) = 1
),

statements as (
    select *, seismic_gravity(verdict) as own_gravity, max(own_gravity) over (partition by path, line, part_number, option) as gravity
    from seismic.statement_verdicts
    where (strength <> 'refutes' or verdict = 'FAIL') and (not shares_option or (path, line, option) in (from shared_options))
),

chosen as (
    select
        *,
        row_number() over (partition by path, line, part_number, option, attribute, actual order by statement_number) = 1 as is_new
    from statements
    qualify rank() over (partition by path, line, part_number order by gravity > 0, gravity desc, option) = 1
),

attributed as (
    select
        path, line, part_number, attribute,
        min(statement_number) as first_number,
        string_agg(actual, '; ' order by statement_number) as actual
    from chosen
    where is_new and actual is not null
    group by all
),

actuals as (
    select
        path, line, part_number,
        to_json(map_from_entries(list((attribute, seismic_json(actual)) order by first_number))) as by_attribute
    from attributed
    group by all
),

readings as (
    select
        path, line, part_number, claim_key, claimed_value, gravity,
        bool_and(attribute is not null) as is_understood,
        count(*) = 1 or (arg_min_null(attribute, statement_number) = arg_max_null(attribute, statement_number)
            and count(distinct actual) = 1) as is_single,
        min(actual) as actual,
        list(message order by statement_number) filter (own_gravity = gravity) as messages,
        list(evidence order by statement_number) filter (own_gravity = gravity) as evidences
    from chosen
    group by all
)

select
    path, line, part_number, claim_key,
    claimed_value::json as claimed_value,
    if(is_single, seismic_json(actual), by_attribute) as actual_value,
    ['PASS', 'NOT_FOUND', 'FAIL'][gravity + 1] as verdict,
    array_to_string(seismic_once(messages), ' ') as message,
    nullif(array_to_string(seismic_once(evidences), '; '), '') as evidence,
    is_understood
from readings
left join actuals using (path, line, part_number)
