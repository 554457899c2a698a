-- One place that prints a value, with how well it is labelled for the value's field.
select
    leaf, source, field_id, row_id, array_id, first_token,
    any_value(leaves.kind) as kind, any_value(is_category) as is_category,
    max(last_token) as last_token,
    min(page) as page, min(first_line) as first_line, max(last_line) as last_line,
    min(x0) as x0, min(y0) as y0, max(x1) as x1, max(y1) as y1,
    max(figures_in_row) as figures_in_row, max(cells_in_line) as cells_in_line,
    coalesce(bool_or(is_prose), true) as is_prose, coalesce(bool_or(is_company), false) as is_company,
    coalesce(bool_and(is_common), false) as is_common, coalesce(bool_or(has_decimals), false) as has_decimals,
    bool_or(is_sure) as is_sure, bool_or(is_flipped) as is_flipped, min(places.sign) as sign,
    first(mention order by scores.score desc, mention) as mention,
    coalesce(list(mention) filter (mention is not null), []) as mentions,
    coalesce(max(scores.score), 0) as score,
    coalesce(max(scores.heading), 0) as heading,
    coalesce(bool_and(is_ruled_out), false) as is_ruled_out,
    coalesce(arg_max(is_learned, scores.score), false) as is_learned
from documents.places
inner join documents.leaves as leaves using (leaf, source)
left join (
    select
        source, mention, is_prose, is_common, figures_in_row, cells_in_line, contains(form, 'company') as is_company,
        kind = 'number' and regexp_matches(text, '[.,]\d{2,3}$') as has_decimals
    from documents.mentions
) using (source, mention)
left join documents.scores as scores using (source, mention, field_id)
group by leaf, source, field_id, row_id, array_id, first_token
-- Text within a longer value of the same field is that value's.
qualify array_id is null or any_value(leaves.kind) <> 'text' or any_value(number) is not null
    or first_token = min(first_token) over (partition by array_id, field_id, max(last_token))
    and max(last_token) = max(max(last_token)) over (partition by array_id, field_id, first_token)
