-- The name under which a delivered name is voted on: the one that manuals print for it, or else itself without a known
-- suffix.
with printed as (
    select message_key, min(printed_key) as printed_key
    from ubx.name_matches
    group by message_key
    having count(distinct printed_key) = 1
),

endings as (
    select '^(UBX-\w+-.+)[-/.](?:V\d+|' || string_agg(suffix, '|' order by suffix) || ')$' as pattern from ubx.suffixes
)

select message_key, coalesce(printed_key, regexp_replace(message_key, pattern, '\1')) as name
from (select distinct message_key from ubx.readings)
cross join endings
left join printed using (message_key)
