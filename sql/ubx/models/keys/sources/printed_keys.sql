-- One key of a manual, as its reference prints it. It `is_clear` if it was read without doubt and no other printing
-- differs, and `is_proven` if it is also in both the reference and the defaults. `obstacle` says why it is not.
with printings as (
    select
        subject,
        min(row_number) filter (not is_default) as reference_row,
        min(row_number) filter (is_default) as default_row,
        min(doubt) as doubt,
        count(distinct replace(cells, ' ', '')) > 1 as printings_differ,
        string_agg(format('{} on page {}', cells, page), ' and ' order by row_number) as printings
    from ubx.key_rows
    group by subject
)

select
    subject, 'printed ' || subject as reading_id, manual, name, row_number, stated, cells, comment, page, box,
    printings.doubt is null and not printings_differ as is_clear,
    printings.doubt is null and printings_differ as is_contradicted,
    case
        when printings.doubt is not null then rtrim(printings.doubt, '.')
        when printings_differ then 'The manual prints it as ' || printings
        when default_row is null then 'It is in the reference, but in no table of defaults'
        when reference_row is null then 'It is in a table of defaults, but not in the reference'
    end as obstacle,
    obstacle is null as is_proven
from ubx.key_rows
inner join printings using (subject)
where row_number = coalesce(reference_row, default_row)
