-- One place that prints a value, once for each mention whose labels hold there. It `is_sure` if it can be read in no
-- other way and is not part of something longer, and `is_flipped` if its sign is the other one. A limit such as
-- `< 5` is sure for a field that asks for that limit. A page seldom says whether a figure counts cents.
with spellings as (
    select * exclude (keys, doubtful_keys), unnest(keys || doubtful_keys) as key, list_contains(keys, key) as is_sure,
        len(keys || doubtful_keys) as key_count
    from documents.mentions
    where kind not in ('text', 'code')
),

wanted as (
    select leaf, source, number, key, null::varchar as unit,
        [split_part(other, ' ', 1) for other in in_other_units] as other_units,
        units, bound, false as is_prefixed
    from documents.leaves
    where key is not null
    union all
    select leaf, source, number, split_part(other, ' ', 2), split_part(other, ' ', 1), [], [], bound,
        -- A table may give the unit once for several rows.
        abs(number) > 0 and round(split_part(other, ' ', 2)::double / abs(number), 6) = 1000 or starts_with(other, 'whole')
    from (select leaf, source, number, bound, unnest(in_other_units) as other from documents.leaves)
),

by_key as (
    select
        leaf, source, mention, page, first_token, last_token, line as first_line, line as last_line, x0, y0, x1, y1,
        (is_sure or coalesce(key_count = 1 and contains(form, bound), false))
            and (wanted.unit is null or spellings.unit is not null)
        and not list_contains(units, 'cent') as is_sure,
        coalesce(number <> 0 and sign not in ('credit', 'debit') and (number < 0) <> (sign <> 'none'), false) as is_flipped,
        sign
    from wanted
    inner join spellings using (source, key)
    where coalesce(wanted.unit = spellings.unit, wanted.unit is null or is_prefixed)
        and not coalesce(list_contains(other_units, spellings.unit), false)
        and not documents_is_other_unit(spellings.unit, units)
),

by_text as (
    select
        leaf, source, unnest(if(mentions = [], [null], mentions)) as mention,
        page, first_token, last_token, first_line, last_line, x0, y0, x1, y1,
        gap = 2 and coalesce(marks = len(regexp_extract_all(regexp_replace(value, '(\d)', '\1\1', 'g'), '\d[.,]\d')), true)
            as is_sure,
        false as is_flipped, 'none' as sign
    from documents.leaves
    inner join documents.text_matches using (source, text_key)
    where edits = 0 and (gap > 0 or length(text_key) > 5) and (kind <> 'date' or regexp_matches(value, '\pL'))
        and coalesce(number, 0) >= 0 and (first_token = last_token or number is null or length(text_key) > 5)
)

select * from by_key
union all
select * from by_text
