-- One flagged value, or one field of a row that an array lacks, with the mention at its place. A label must name the
-- field well, or as well as the collection's other documents do, and no other value may have as good a label.
-- Such a row goes in at `row_number`, and a field that it has like the row before it `is_constant`.
with flagged as (
    select causes.*, verdicts.cause as final_cause
    from documents.causes as causes
    inner join documents.verdicts as verdicts using (reading_id, pointer)
    where status = 'flagged'
),

for_values as (
    select
        reading_id, pointer, leaf, flagged.source, array_id, field_id, wanted_kind, value, is_ocr,
        case
            when final_cause = 'schema' and support is not null then places.mention
            when cause = 'breaks_rule' then printed_result
            when layout = 'grid' then other_mention
            when layout = 'table' then if(
                (column_rows >= 2 or column_heading >= 0.5)
                and (not is_null or placed_count + title_count >= given_count - loose_count)
                and (count(*) over same_row = 1 or placed_count >= 2 * count(*) over same_row)
                and (placed_count + title_count >= least(3, greatest(2, given_count - 1))
                    or given_count <= 2 and (not is_printed or is_neighbours)),
                other_mention, null
            )
            when field like '%/*' or is_slip_telling and slip_mention <> rival and slip_merit >= 0.25 and slip <> 'digit'
                then null
            when (wanted_kind = 'number' or is_null and wanted_kind <> 'date' and not is_rival_prose and not is_rival_usual)
                and rival_score < 0.9 and is_explained is false and not is_rival_learned then null
            when beside = 'letterhead' and not contains(form, 'company') then null
            -- A printed value may be right under a label that is not understood, unless it is known to be another field's.
            when is_printed and not (is_only_flipped or coalesce(nominal = number, false)
                or is_shared or twin_field is not null or is_ruled_out and other_score >= 0.75) then null
            when is_rival_usual and case wanted_kind when 'text' then beside <> '' or label = ''
                when 'number' then rival_score >= 0.7 and not is_rival_prose
                when 'code' then not is_null or rival_score >= 0.7 else true end
                and not (is_null and is_rival_learned and given_elsewhere < 0.8 * asked_elsewhere) then rival
            when rival_lead >= 0.02 and rival_score >= case
                when is_null and given_elsewhere < 2 then if(rival_lead >= 0.25 and is_rival_clear, 0.8, 0.95)
                when wanted_kind = 'text' then if(is_rival_prose, 0.9, 0.85)
                when wanted_kind = 'number' and is_rival_prose then 0.95
                when is_null or has_pictures and not is_printed or wanted_kind = 'number' and not is_rival_clear then 0.8
                when not is_rival_clear and not is_rival_prose then 0.95
                else 0.7
            end then rival
            when given_elsewhere >= greatest(2, 0.8 * asked_elsewhere) and (wanted_kind = 'date' or rival_score >= 0.4)
                then sole_mention
        end as mention
    from flagged
    left join (select source, mention as rival, is_prose as is_rival_prose, beside, label, form, nominal
        from documents.mentions) using (source, rival)
    left join (select source, mention as rival, field_id, is_learned as is_rival_learned, is_explained
        from documents.scores) using (source, rival, field_id)
    left join (select leaf, first_token, mention from documents.scored_places) as places using (leaf, first_token)
    window same_row as (partition by row_id)
),

row_fields as (
    select
        array_id, reading_id, "array", source, field_id, min(wanted_kind) as wanted_kind,
        min(substr(pointer, length(record) + 1)) as within_row,
        count(distinct value) = 1 and count(value) = count(*) or avg(is_title::int) > 0.5 as is_constant,
        count(kind) = count(*) as is_always_given
    from documents.causes
    semi join documents.missing_rows using (array_id)
    group by all
),

for_rows as (
    select
        reading_id, "array" as pointer, row_fields.source, array_id, field_id, wanted_kind, missing.line as row_line, within_row,
        is_constant, is_always_given, first(mention order by x1 - x0 desc, mention) as mention
    from (from documents.missing_rows where is_certain and not may_be_summary) as missing
    inner join row_fields using (array_id)
    left join (from documents.columns where is_column) as columns using (array_id, field_id)
    left join documents.mentions as mentions
        on row_fields.source = mentions.source and missing.line + lines_down = mentions.line and columns.kind = mentions.kind
        and documents_is_in_column(step, left_side - 4, x0 - 4, x1 + 4)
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
