-- One value with its best labelled place, its `rival`, which is the best labelled mention that says something else,
-- and the field that is named best at its own place.
with own as (
    select leaf, source, field_id, first_token, first_line, mentions, score, is_ruled_out, is_learned
    from documents.scored_places
    qualify row_number() over (partition by leaf order by score - 0.3 * (not is_sure)::int - 0.05 * is_flipped::int desc,
        first_token) = 1
),

sorted as (
    select
        leaf, reading_id, source, field_id, field, wanted_kind, value, parent, is_null, units, bound,
        places.leaf is not null as is_printed,
        coalesce(regexp_matches(value, '^"\p{Lu}\D*$'), false) as is_name,
        coalesce(len(string_split(value, ' ')) > 20, false) as is_passage,
        is_company is true and wanted_kind = 'text' as is_company, has_decimals is true as has_decimals,
        is_common is true as is_common
    from documents.leaves
    left join (
        select leaf, bool_or(is_company) as is_company, bool_or(has_decimals) as has_decimals, bool_and(is_common) as is_common
        from documents.scored_places
        group by leaf
    ) as places using (leaf)
    where row_id is null or array_id not in (select array_id from documents.row_lines where row_count > 1)
),

-- What is not printed is taken to be of the sort that the field's printed values are.
leaves as (
    select *, hash(wanted_kind, is_name, is_passage, is_company, has_decimals, is_common) as sort
    from (
        select sorted.* replace (
            is_name or not is_printed and are_names is true as is_name,
            is_company or not is_printed and are_companies is true as is_company,
            has_decimals or not is_printed and have_decimals is true as has_decimals
        )
        from sorted
        left join (
            select
                field_id, avg(is_name::int) >= 0.8 as are_names, avg(is_company::int) >= 0.8 as are_companies,
                avg(has_decimals::int) >= 0.8 as have_decimals
            from sorted
            where is_printed
            group by field_id
            having count(distinct (source, value)) >= 2
        ) using (field_id)
    )
),

scores as (
    select scores.*, field, reading_id
    from documents.scores as scores
    inner join (select distinct source, field_id, field, reading_id, row_id is null as is_single from documents.leaves)
        using (source, field_id)
    where is_single
),

held as (
    select reading_id, places.field_id, places.score, x0, x1, first_line < last_line as is_wrapped,
        unnest(range(first_token, least(last_token, first_token + 300) + 1)) as first_token
    from documents.scored_places as places
    inner join (select leaf, reading_id from documents.leaves) using (leaf)
),

labels as (
    select distinct
        source,
        unnest([
            if(if(label = heading_text, heading, named_heading) >= 0.75, heading_text, null), if(score >= 0.9, label, null)
        ]) as text
    from documents.scores
    inner join documents.mentions using (source, mention)
),

-- The values of one sort have the same rivals.
sorts as (
    select distinct reading_id, source, field_id, sort, wanted_kind, is_company, is_name, has_decimals, units, bound,
        is_common as takes_common
    from leaves
    where (not regexp_matches(field, '/\*/') or is_null) and not is_passage
),

candidates as (
    select
        reading_id, field_id, sort, scores.mention, first_token, line, x0, x1, label, regexp_matches(text, '\d') as has_digits,
        kind, coalesce(keys[1], regexp_replace(lower(text), '[^\pL\pN]', '', 'g')) as said,
        (bound is null or contains(concat_ws(' ', beside, above, form), bound))
            and not (has_decimals and regexp_full_match(text, '\d\d?'))
            as is_fitting,
        scores.score * if(has_decimals and regexp_full_match(text, '\d{1,3}'), if(unit = '%', 0.6, 0.8), 1) as score,
        is_direct and not is_prose and figures_in_row <= 1 and (beside <> 'date' or scores.score >= 0.95)
        and (kind <> 'number' or doubt < 0.3) and is_fitting as is_clear
    from sorts
    inner join documents.scores as scores using (source, field_id)
    inner join documents.mentions as mentions using (source, mention)
    anti join labels using (source, text)
    where scores.score >= 0.25 and (kind = wanted_kind or wanted_kind = 'text' and kind = 'code')
        and not (kind = 'number' and (regexp_matches(text, '^0\d|^\d{9}') or unit is not distinct
            from '%' and scores.score < 0.95))
        and not (is_company and not contains(form, 'company') and (is_prose or not regexp_matches(text, '^\p{Lu}\S* \p{Lu}')))
        and not (is_name and (not regexp_matches(text, '^[^\p{Ll}]*\pL{2}') or regexp_matches(text, '\d{4}')))
        and (takes_common or not is_common) and not documents_is_other_unit(unit, units)
        and not (units <> [] and label like '%$')
),

unclaimed as (
    select *
    from candidates
    -- In a row of labels over their values, the next label is no value.
    anti join (
        select reading_id, field_id, heading_text as label, line - 1 as line, false as has_digits
        from (select leaf, source, field_id, unnest(mentions) as mention from own)
        inner join (select leaf, reading_id from leaves) using (leaf)
        inner join documents.mentions using (source, mention)
    ) using (reading_id, field_id, label, line, has_digits)
    where not exists (
        from held
        where held.reading_id = candidates.reading_id and held.first_token = candidates.first_token
            and (not is_wrapped or held.x0 <= candidates.x1 + 40 and candidates.x0 <= held.x1 + 40)
            and (held.field_id = candidates.field_id or held.score >= greatest(0.5, candidates.score - 0.05))
    )
),

rivals as (
    select
        reading_id, field_id, sort, best.score as rival_score, best.mention as rival, best.line as rival_line,
        bool_or(is_clear and score >= best.score - 0.01) as is_rival_clear,
        if(bool_or(is_fitting and score >= best.score - 0.01), best.score, 0) - coalesce(max(score) filter (
            if(kind = 'text', not starts_with(said, best.said), said <> best.said) and (kind = best.kind or line <> best.line)
        ), 0.2) as rival_lead
    from (
        select *, arg_max({score: score, mention: mention, line: line, said: said, kind: kind}, (score, -mention))
            over (partition by reading_id, field_id, sort) as best
        from unclaimed
    )
    group by reading_id, field_id, sort, best
),

claims as (
    select
        own.leaf, reading_id, own.field_id, value, own.score, scores.field_id as other_id, scores.field as other_field,
        max(scores.score) as other_score
    from (select leaf, source, field_id, score, unnest(mentions) as mention from own) as own
    inner join (select leaf, reading_id, value from leaves) using (leaf)
    inner join scores using (source, mention, reading_id)
    where own.field_id <> scores.field_id
    group by all
),

-- `lead` is by how much two fields' labels fit their values better than they would fit each other's.
swaps as (
    select claims.*, others.score as own_of_other, claims.score + others.score - claims.other_score - coalesce(back.other_score, 0) as lead
    from claims
    left join (select leaf, reading_id, field_id, value, score
        from own inner join (select leaf, reading_id, value, field from leaves) using (leaf) where field not like '%*%') as others
        on claims.reading_id = others.reading_id and claims.other_id = others.field_id and claims.value <> others.value
    left join claims as back on others.leaf = back.leaf and claims.field_id = back.other_id
),

named_best as (
    select
        leaf, max(other_score) as other_score, first(other_field order by other_score desc, other_field) as other_field,
        bool_or(if(
            own_of_other >= greatest(0.5, other_score) and other_score < score + 0.3, lead < 0.03,
            other_score > score + 0.05 and score < 0.85 or lead < 0.03 and other_score >= 0.3
        )) as is_contested
    from swaps
    group by leaf
),

listed as (
    select leaf, arg_max(first_token, item_count) as listed_token
    from (
        select
            leaf, first_token, count(distinct leaf) over column_of_list as item_count,
            max(score) over (partition by reading_id, field_id) as best
        from (select *, unnest(documents_steps(x0, x1)) as step from documents.scored_places where is_sure and not is_prose)
        inner join (select leaf, reading_id from leaves where field like '%/*') using (leaf)
        window column_of_list as (partition by reading_id, field_id, step order by page range between 1 preceding and 1 following)
    )
    where item_count >= 4 and best >= 0.15
    group by leaf
),

kinds as (
    select source, kind, count(distinct coalesce(doubtful_keys[1], keys[1], text)) as variety,
        arg_min(mention, (doubt, mention)) as sole_mention
    from documents.mentions
    where text <> '%'
    group by all
)

select
    leaf, if(own.score >= 0.5, first_token, coalesce(listed_token, first_token)) as first_token, is_learned,
    listed_token is not null as is_listed,
    coalesce(own.score, 0) as score, coalesce(is_ruled_out, false) as is_ruled_out,
    rival, coalesce(rival_score, 0) as rival_score, rival_lead,
    coalesce(is_rival_clear and rival_line is distinct from first_line, false) as is_rival_clear,
    other_field, coalesce(other_score, 0) as other_score, coalesce(is_contested, false) as is_contested,
    wanted_kind in ('date', 'duration', 'currency') and variety = 1
    and count(*) over (partition by reading_id, wanted_kind) = 1 as has_no_rival,
    if(has_no_rival, sole_mention, null) as sole_mention,
    count(*) over (partition by reading_id, parent, value) > 1 and not is_null as is_shared
from leaves
left join own using (leaf, source, field_id)
left join rivals using (reading_id, field_id, sort)
left join named_best using (leaf)
left join listed using (leaf)
left join kinds on leaves.source = kinds.source and wanted_kind = kind
