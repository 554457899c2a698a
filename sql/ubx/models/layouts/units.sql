-- One unit as it is written, and the key that its other spellings share. The key is null where it names no unit.
with spellings as (
    select unnest(string_split(spellings, ' ')) as token, word from ubx.unit_words
),

plain as (
    select distinct
        unit,
        lower(unit)
            .regexp_replace('²|\s*squared|\*\*2', '^2', 'g')
            .regexp_replace('³|\s*cubed|\*\*3', '^3', 'g')
            .regexp_replace('sqrt\((\w+)\)', '\1^0.5', 'g')
            .regexp_replace('(\pL)-\s*(\pL)', '\1\2', 'g')
            .regexp_replace('(semi|arc) ', '\1', 'g')
            .regexp_replace('(\pL)([23])\b', '\1^\2', 'g')
            .replace(' per ', '/') as text
    from ubx.layout_fields
    where lower(trim(unit)) not in ('', '-', '–', 'n/a', 'none', 'null')
),

tokens as (
    select unit, unnest(parts) as token, generate_subscripts(parts, 1) as position
    from (select unit, regexp_extract_all(text, '\pL+|[^\s_()\[\]]') as parts from plain)
)

select unit, string_agg(coalesce(word, token), '' order by position) as unit_key
from tokens
left join spellings using (token)
group by unit
