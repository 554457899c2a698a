-- One scale as it is written, and its `multiplier`: 0.1, 1e-7, 2^-31, 180*2^-24 and 1/256 have one, 0.01*2^n has none.
-- Scales that mean the same share a `scale_key`.
with written as (
    select distinct unnest([scale] || list_transform(bits, lambda b: b.scale)) as scale from ubx.layout_fields
    union
    select stated.scale from ubx.stated_keys
),

plain as (
    select
        scale,
        lower(scale)
            .regexp_replace('([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)', '^\1', 'g')
            .replace('**', '^')
            .translate('⁻⁰¹²³⁴⁵⁶⁷⁸⁹−–·×', '-0123456789--**')
            .regexp_replace('\s', '', 'g')
            .regexp_replace('\^[({]([+-]?\d+)[)}]', '^\1', 'g')
            .regexp_replace('(\d)x(\d+\^)', '\1*\2', 'g') as text
    from written
    where scale is not null
),

evaluated as (
    select scale, text, case
        when regexp_full_match('*' || text, '([*/]-?\d*\.?\d+(e[+-]?\d+)?(\^[+-]?\d+)?)+')
            then try(list_product(list_transform(regexp_extract_all('*' || text, '[*/][^*/]+'), lambda factor: pow(
                cast(split_part(factor[2:], '^', 1) as double),
                coalesce(try_cast(split_part(factor, '^', 2) as double), 1) * if(factor[1] = '/', -1, 1)
            ))))
    end as number
    from plain
)

select
    scale,
    case when isfinite(number) and number <> 0 then number end as multiplier,
    coalesce(format('{:.4e}', multiplier), text) as scale_key
from evaluated
