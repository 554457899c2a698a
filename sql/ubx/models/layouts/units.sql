-- One unit as it is written, its `standard_unit` as exported, and the key that its other spellings share.
-- A text that names no unit has no row.
with spellings as (
    select unnest(list_distinct(string_split(concat_ws(' ', lower(word), spellings), ' '))) as token_key, word
    from ubx.unit_words
),

written as (
    select distinct unnest([unit] || list_transform(bits, lambda b: b.unit)) as unit from ubx.layout_fields
    union
    select unnest([stated.unit, ubx_main_unit(stated.unit)]) from ubx.stated_keys
),

plain as (
    select
        unit,
        unit
            .regexp_replace('(?i)²|[\s/]*squared|\*\*2', '^2', 'g')
            .regexp_replace('(?i)³|\s*cubed|\*\*3', '^3', 'g')
            .regexp_replace('(?i)sqrt\((\w+)\)', '\1^0.5', 'g')
            .regexp_replace('(\pL)-\s*(\pL)', '\1\2', 'g')
            .regexp_replace('(?i)(semi|arc) ', '\1', 'g')
            .regexp_replace('(\pL)([23])\b', '\1^\2', 'g')
            .regexp_replace('(?i) per ', '/', 'g')
            .regexp_replace('[\s_]+', ' ', 'g')
            .regexp_replace(' ?([/*^]) ?', '\1', 'g')
            .regexp_replace('[(\[]([^()\[\]*/·]*)[)\]]', '\1', 'g')
            .regexp_replace('(\d)(\pL\pL)', '\1 \2', 'g') as text
    from written
    where lower(trim(unit)) not in ('', '-', '–', 'n/a', 'none', 'null')
),

tokens as (
    select unit, unnest(parts) as token, generate_subscripts(parts, 1) as position
    from (select unit, regexp_extract_all(text, '\pL+|.') as parts from plain)
)

select
    unit,
    trim(string_agg(coalesce(word, token), '' order by position)) as standard_unit,
    nullif(regexp_replace(lower(standard_unit), '[\s()\[\]]', '', 'g'), '') as unit_key
from tokens
left join spellings on lower(token) = token_key
group by unit
having unit_key is not null
