-- One number or date that is printed nowhere, and the printed one that it is a `slip` away from: a lost decimal `point`
-- or a zero too many, a wrong `digit`, the `year` before, or a `swap` of day and month. It `is_telling` if chance hardly gives it.
with unprinted as (
    select leaf, reading_id, source, field_id, row_id, kind, key, units, in_other_units,
        if(regexp_full_match(key, '\d+(\.\d)?'), printf('%.2f', abs(number)), key) as digits
    from documents.leaves
    anti join documents.scored_places using (leaf)
    where kind = 'number' and not contains(key, 'e') and not list_contains(units, 'cent')
        or kind = 'date' and regexp_full_match(key, '\d{4}-\d\d-\d\d')
),

meant as (
    select leaf, source, kind, 'point' as slip, printf('%.13g', key::double / unnest([10, 100])) as said
    from unprinted
    where kind = 'number' and key::double >= 100
    union all
    select leaf, source, kind, 'swap', key[:5] || key[9:] || key[5:7] from unprinted where kind = 'date'
    union all
    select leaf, source, kind, 'year', (key[:4]::int + 1) || key[5:] from unprinted where kind = 'date'  -- a later one may be an anniversary
    union all
    select leaf, source, kind, 'digit', if(kind = 'date', changed, printf('%.13g', try_cast(changed as double)))
    from (
        select leaf, source, kind, digits[:place - 1] || digit || digits[place + 1:] as changed
        from (select *, unnest(range(2, length(digits) + 1)) as place from unprinted), range(10) as each (digit)
        where digits[place] between '0' and '9' and (kind = 'number' or place < 4)
    )
),

printed as (
    select source, mention, kind, text, first_token, line, unit, doubt, keys[1] as said
    from documents.mentions
    where kind in ('number', 'date') and (kind = 'number' or doubtful_keys = [])
),

held as (
    select distinct reading_id, first_token
    from documents.scored_places
    inner join (select leaf, reading_id from documents.leaves) using (leaf)
    semi join unprinted using (reading_id)
),

candidates as (
    select
        leaf, reading_id, slip, mention, key, said, text, doubt, held.first_token is not null as is_held,
        coalesce(scores.score * (not is_ruled_out)::int, 0) + coalesce(0.5 * (printed.line = rows.line)::int, 0) as merit,
        merit + 0.3 * (slip <> 'digit')::int as likelihood
    from meant
    inner join printed using (source, kind, said)
    inner join unprinted using (leaf, source, kind)
    left join documents.scores as scores using (source, mention, field_id)
    left join documents.printed_rows as rows using (row_id)
    left join held using (reading_id, first_token)
    where not documents_is_other_unit(unit, units)
        and not list_contains([split_part(other, ' ', 1) for other in in_other_units], coalesce(unit, ''))
),

best as (
    select *, count(distinct said) over (partition by leaf) = 1 as is_sole,
        count(*) over (partition by leaf, said) as printed_count
    from (from candidates qualify likelihood > max(likelihood) over (partition by leaf) - 0.2)
    qualify row_number() over (partition by leaf order by likelihood desc, doubt, mention) = 1
)

select
    leaf, slip, mention, said, merit, is_sole, is_held,
    slip = 'point' or printed_count > 1 or documents_is_legible(doubt) as is_legible,
    case slip
        -- Where several figures have lost their point, the extraction counts in cents.
        when 'point' then count(*) filter (slip = 'point') over (partition by reading_id) = 1
            and not (is_held and merit < 0.25 and key::double < 11 * said::double)
            and (length(documents_digits(said)) >= 3 or regexp_matches(text, '^[1-9].*[.,]\d\d$') or merit >= 0.3)
        when 'swap' then true
        when 'year' then not is_held
        else not is_held and not contains(said, '-') and length(regexp_replace(text, '\D', '', 'g')) >= 5
            and (length(said) >= 5 or merit >= 0.3)
    end as is_telling
from best
