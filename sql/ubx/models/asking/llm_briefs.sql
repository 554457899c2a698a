-- What goes into a prompt about one subject: its pages, the reading in use with its errors, and for an outlier the
-- consensus.
with errors as (
    select
        reading_id,
        list(message order by check_name, message) as errors,
        bool_or(check_name = 'ubx_outlier') as is_outlier
    from ubx.reading_findings
    where severity = 'error'
    group by reading_id
),

layouts as (
    select layout_id, to_json(struct_pack(
        class_id := ubx_hex(class_id), message_id := ubx_hex(message_id), length := length_text, fields, groups
    )) as layout
    from ubx.stated_layouts
)

select
    subject,
    subjects.message,
    concat_ws(', ', subjects.message, title, 'from page ' || pages[1]) as wanted,
    source_path,
    pages,
    previous.layout as previous,
    errors,
    case when is_outlier then consensus.layout end as consensus
from ubx.subjects as subjects
inner join ubx.subject_pages using (subject)
inner join ubx.manuals using (manual)
left join errors using (reading_id)
left join ubx.tallies as tallies using (vote_id)
left join layouts as previous on subjects.layout_id = previous.layout_id
left join layouts as consensus on tallies.layout_id = consensus.layout_id
