-- One subject, the reading that it uses (none for a table that is still missing), and its status with and without
-- repair. One that `is_waived` is trusted on a person's word alone: no page stands behind it, and it has no vote.
with errors as (
    select
        subject,
        first(message order by page is null, check_name, message) filter (explanation is null) as open_error,
        min(rtrim(acceptance, '.') || '. ' || message) as acceptance
    from ubx.used_findings
    where severity = 'error'
    group by subject
)

select
    subjects.*,
    used.reading_id,
    used.layout_id,
    acceptance is not null and open_error is null as is_waived,
    case when used.reading_id is null then 'unverified' when is_waived then 'accepted' else subject_status(
        used.grade, coalesce(
            delivered.grade, 'failing'
        ) = 'failing', used.has_unexplained_error, used.has_explained_error
    ) end as status,
    case when delivered.reading_id is null then 'unverified' else subject_status(
        delivered.grade, false, delivered.has_unexplained_error, delivered.has_explained_error
    ) end as delivered_status,
    case
        when used.reading_id is null then 'The manual has this table, but there is no reading of it'
        when status = 'flagged' then open_error
        when is_waived then acceptance
        when status = 'accepted' then 'The manual itself is wrong. ' || used.first_error
        when status = 'repaired' and used.is_corrected
            then format('Corrected by a person, and matches the table on page {}', used.page)
        when status = 'repaired'
            then format(
                'Read again from page {}. As delivered: {}', used.page, coalesce(delivered.first_error, 'missing')
            )
        when status = 'verified' then format('Matches the table on page {}', used.page)
        when status = 'consistent' and used.is_in_text
            then format('Read by a model and found in the text from page {}, but no proven table confirms it', used.page)
        when status = 'consistent' then 'Agrees with other manuals, but no page of its own confirms it'
        else 'Passes the checks, but no page and no consensus supports it'
    end as reason
from ubx.subject_tables as subjects
left join errors using (subject)
left join (select * from ubx.graded_readings where is_in_use) as used using (subject)
left join (select * from ubx.graded_readings where is_best_delivered) as delivered using (subject)
