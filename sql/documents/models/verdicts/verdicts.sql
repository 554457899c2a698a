-- One value of a reading with its status, or one thing that the reading lacks. A value `counts` towards its document's
-- status unless it is marked `x-inferred`, or is a null that nothing contradicts.
with violations as (
    select reading_id, pointer, string_agg(message, '; ' order by message) as violation
    from (select reading_id, unnest(violations, max_depth := 2) from documents.readings)
    group by all
),

leaves as (
    select
        * replace (case
            when violation is not null then 'schema'
            when bad_check_digits is not null and support is not null and is_sure and not is_ocr then 'misprinted'
            when bad_check_digits is not null and (is_ocr or not is_printed) and cause not in ('differs', 'misspelt')
                then 'check_digits'
            when cause = 'unknown' and has_unread_pages then 'needs_ocr'
            when cause in ('unknown', 'inferred') and not is_null and is_first_hand and agreeing >= 2
                and agreeing > 0.5 * answering then 'agreed'
            when cause = 'row_invented' then if(is_printed, 'printed', 'unknown')
            else cause
        end as cause),
        cause = 'row_invented' as is_invented
    from (
        select
            *,
            count(*) filter (is_first_hand) over (partition by subject, pointer, value) as agreeing,
            count(*) filter (is_first_hand) over (partition by subject, pointer) as answering
        from documents.causes
    )
    left join violations using (reading_id, pointer)
),

shown as (
    select
        leaves.reading_id, leaves.source, leaves.position, pointer, leaves.field, value, cause, is_inferred,
        cause in ('differs', 'slip', 'nominal', 'rounded', 'breaks_rule', 'omitted', 'maybe_omitted') as is_about_other,
        case cause
            when 'breaks_rule' then printed_result
            when 'slip' then slip_mention
            when 'nominal' then nominal_mention
            else if(is_about_other, coalesce(other_mention, rival), places.mention)
        end as mention,
        case when cause = 'misspelt' then near_token when not is_about_other then leaves.first_token end as first_token,
        case when cause = 'misspelt' then near_last_token when not is_about_other then places.last_token end as last_token,
        case cause
            when 'schema' then violation
            when 'wrong_column' then spare_label
            when 'copied' then twin_field
            when 'breaks_rule' then broken_rule
            when 'misplaced' then if(is_in_place and not is_neighbours or layout = 'label', other_field,
                if(is_in_row and not is_neighbours, 'another column', 'another row'))
            else coalesce(bad_check_digits, rule)
        end as detail,
        layout = 'table' as is_in_table
    from leaves
    left join (select leaf, first_token, last_token, mention from documents.scored_places) as places using (leaf, first_token)
),

spelt as (
    select
        wanted.source, wanted.first_token, wanted.last_token, min(tokens.page) as page,
        [min(tokens.x0), min(tokens.y0), max(tokens.x1), max(tokens.y1)] as box,
        regexp_replace(string_agg(tokens.text, '' order by token), '[\s,;:(]+$', '') as printed
    from (select *, unnest(range(first_token, least(last_token, first_token + 400) + 1)) as token
        from (select distinct source, first_token, last_token from shown)) as wanted
    inner join documents.tokens as tokens using (source, token)
    left join (select distinct on (source, first_token) source, first_token, x0 as left_edge, x1 as right_edge, is_down_block
        from documents.text_matches order by source, first_token, is_down_block) using (source, first_token)
    where is_down_block is not true or tokens.x1 > left_edge - 20 and tokens.x0 < right_edge + 60
    group by all
),

items as (
    select
        reading_id, position, pointer, field, value, cause, detail, is_inferred,
        if(mentions.kind in ('text', 'code') and not is_about_other, coalesce(spelt.printed, text),
            coalesce(case sign when 'minus' then '-' || text when 'brackets' then '(' || text || ')'
                else text end, spelt.printed)) as printed,
        nullif(if(is_in_table, heading_text, label), '') as label,
        coalesce(spelt.page, mentions.page) as page,
        if(mentions.kind not in ('text', 'code') or is_about_other, [x0, y0, x1, y1], spelt.box) as box
    from shown
    left join documents.mentions as mentions using (source, mention)
    left join spelt on shown.source = spelt.source and shown.first_token = spelt.first_token
        and shown.last_token = spelt.last_token

    union all by name

    select reading_id, min(position) as position, record as pointer, regexp_replace(record, '/\d+(/|$)', '/*\1', 'g') as field,
    'row_invented' as cause
    from leaves
    where is_invented
    group by reading_id, record

    union all by name

    select
        reading_id, position, "array" as pointer, regexp_replace("array", '/\d+(/|$)', '/*\1', 'g') as field,
        if(may_be_summary, 'maybe_row_missing', 'row_missing') as cause,
        string_agg(printed, '; ' order by line) as printed, arg_min(page, line) as page, arg_min(box, line) as box
    from (
        select * exclude (is_certain) from documents.missing_rows
        qualify may_be_summary = min(may_be_summary) over (partition by array_id)
        union all by name
        from documents.missing_periods
    )
    inner join (select array_id, reading_id, "array", max(position) as position from leaves group by all) using (array_id)
    group by all

    union all by name

    select reading_id, 0 as position, pointer, regexp_replace(pointer, '/\d+(/|$)', '/*\1', 'g') as field, 'schema' as cause,
    violation as detail
    from violations
    anti join leaves using (reading_id, pointer)
),

as_shown as (
    select
        items.*,
        [matrix[1] * box[corner[1]] + matrix[3] * box[corner[2]] + matrix[5] for corner in [[1, 2], [1, 4], [3, 2], [3, 4]]]
            as xs,
        [matrix[2] * box[corner[1]] + matrix[4] * box[corner[2]] + matrix[6] for corner in [[1, 2], [1, 4], [3, 2], [3, 4]]] as ys
    from items
    inner join (select reading_id, hash(source_path) as source from documents.readings) using (reading_id)
    left join documents.pages using (source, page)
)

select
    reading_id, position, pointer, field, value, status, cause, check_name,
    if(check_name is null, '', coalesce(nullif(pointer, ''), 'The extraction') || ' ') || format(
        wording, documents_quoted(coalesce(value, 'null')), '"' || documents_quoted(coalesce(printed, '')) || '"',
        concat('page ', page, ' under "' || label || '"'), coalesce(detail, 'another field')
    ) as reason,
    printed, label, page,
    if(box is null, null, list_transform([
        list_min(xs), list_min(ys), list_max(xs), list_max(ys)
    ], lambda edge: round(edge, 1))) as box,
    status = 'flagged' or not (coalesce(is_inferred, false) or cause = 'absent') as counts
from as_shown
inner join documents.cause_wordings using (cause)
where value is not null or cause not in ('absent', 'inferred')
