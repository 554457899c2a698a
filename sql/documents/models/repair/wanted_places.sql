-- One flagged value, or one field of a row that an array lacks, with the mention at its place. A label must name the
-- field well, unless the value `is_near` what it labels, and no other value may have as good a label.
-- Such a row goes in at `row_number`, and a field that all the other rows have alike `is_constant`.
with flagged as (
    select causes.*, verdicts.cause as final_cause
    from documents.causes as causes
    inner join documents.verdicts as verdicts using (reading_id, pointer)
    where status = 'flagged'
),

rivals as (
    select
        leaf, mentions.is_prose, bool_or(others.mention is not null) as has_runner_up,
        wanted_kind in ('number', 'date') and not is_null and any_value(
            levenshtein(documents_digits(value), documents_digits(mentions.keys[1])) <= 1 + (wanted_kind = 'date')::int
            and length(documents_digits(value)) >= 3
        ) as is_near
    from flagged
    inner join documents.mentions as mentions on flagged.source = mentions.source and rival = mentions.mention
    left join (
        select source, field_id, mention, score, kind, coalesce(keys[1], lower(text)) as said, line
        from documents.scores inner join documents.mentions using (source, mention)
        where score >= 0.4 and not is_common
    ) as others
        on flagged.source = others.source and flagged.field_id = others.field_id and others.score > rival_score - 0.02
        and (others.kind = mentions.kind or others.kind = 'text' and mentions.kind = 'code' and others.line <> mentions.line)
        and others.said <> coalesce(mentions.keys[1], lower(mentions.text))
    group by leaf, mentions.is_prose, wanted_kind, is_null
),

for_values as (
    select
        reading_id, pointer, leaf, source, field_id, wanted_kind, value, is_ocr,
        case
            when final_cause = 'schema' and support is not null then places.mention
            when cause = 'breaks_rule' then printed_result
            when layout = 'grid' then other_mention
            when layout = 'table' then if(
                (column_rows >= 2 or column_heading >= 0.5)
                and (placed_count >= least(3, greatest(2, given_count - 1)) or given_count <= 2 and not is_printed),
                other_mention, null
            )
            when layout = 'label' and field not like '%/*' and not has_runner_up and rival_score >= case
                when is_near then 0.42
                when is_null and given_elsewhere < 2 then 0.95
                when wanted_kind = 'text' then if(rivals.is_prose, 0.9, 0.85)
                when wanted_kind = 'number' and rivals.is_prose then 0.95
                when is_null or has_pictures and not is_printed or wanted_kind = 'number' and not is_rival_clear then 0.8
                when not is_rival_clear and not rivals.is_prose then 0.95
                else 0.7
            end then rival
        end as mention
    from flagged
    left join rivals using (leaf)
    left join (select leaf, first_token, mention from documents.scored_places) as places using (leaf, first_token)
),

row_fields as (
    select
        array_id, reading_id, "array", source, field_id, min(wanted_kind) as wanted_kind,
        min(substr(pointer, length(record) + 1)) as within_row,
        count(distinct value) = 1 and count(value) = count(*) as is_constant, count(kind) = count(*) as is_always_given
    from documents.leaves
    semi join documents.missing_rows using (array_id)
    group by all
),

for_rows as (
    select
        reading_id, "array" as pointer, row_fields.source, field_id, wanted_kind, missing.line as row_line, within_row,
        is_constant, is_always_given, first(mention order by x1 - x0 desc, mention) as mention
    from documents.missing_rows as missing
    inner join row_fields using (array_id)
    left join (from documents.columns where is_column) as columns using (array_id, field_id)
    left join documents.mentions as mentions
        on row_fields.source = mentions.source and missing.line + lines_down = mentions.line and columns.kind = mentions.kind
        and step between (x0 / 4)::int - 1 and (x1 / 4)::int + 1
    group by all
),

row_numbers as (
    select reading_id, "array" as pointer, missing.line as row_line, count(*) filter (rows.line < missing.line) as row_number
    from documents.missing_rows as missing
    inner join documents.printed_rows as rows using (array_id)
    inner join (select distinct array_id, reading_id, "array" from row_fields) using (array_id)
    group by all
)

from for_values
union all by name
from for_rows inner join row_numbers using (reading_id, pointer, row_line)
