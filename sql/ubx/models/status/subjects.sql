-- One subject, the reading that it uses (none for a table that is still missing), and its status with and without
-- repair. One that `is_waived` is trusted on a person's word alone: no page stands behind it, and it has no vote.
-- `checked_status` is its status before the project's own checks.
with errors as (
    select
        subject,
        first(message order by page is null, check_name, message) filter (explanation is null) as open_error,
        min(rtrim(acceptance, '.') || '. ' || message) as acceptance
    from ubx.used_findings
    where severity = 'error'
    group by subject
),

graded as not materialized (
    select *, subject_status(grade, false, has_unexplained_error, has_explained_error) as own_status
    from ubx.graded_readings
)

select
    subjects.*,
    used.reading_id,
    used.layout_id,
    used.vote_id,
    acceptance is not null and open_error is null as is_waived,
    case when used.reading_id is null then 'unverified' when is_waived then 'accepted' else subject_status(
        used.grade,
        not used.is_best_delivered and coalesce(replaced.grade, 'failing') = 'failing',
        used.has_unexplained_error,
        used.has_explained_error
    ) end as checked_status,
    final_status(
        if(checked_status = 'consistent' and unsupported.reading_id is not null, 'unverified', checked_status),
        custom_errors, subjects.basis
    ) as status,
    is_trusted(status) and not is_waived as is_on_page,
    case
        when used.is_best_delivered then used.own_status
        when replaced.reading_id is null then 'unverified'
        else replaced.own_status
    end as delivered_status,
    case
        when status <> checked_status then coalesce(
            custom_reason(checked_status, custom_errors, subjects.basis),
            'Passes the checks, but too many of the manuals that agree with it are withheld'
        )
        when used.reading_id is null then 'The manual has this table, but there is no reading of it'
        when status = 'flagged' then open_error
        when is_waived then acceptance
        when status = 'accepted' then 'The manual itself is wrong. ' || used.first_error
        when status = 'repaired' and used.is_corrected
            then format('Corrected by a person, and matches the table on page {}', used.page)
        when status = 'repaired'
            then format(
                'Read again from page {}. As delivered: {}', used.page, coalesce(replaced.first_error, 'missing')
            )
        when status = 'verified' then format('Matches the table on page {}', used.page)
        when status = 'consistent' and used.is_in_text
            then format('Read by a model and found in the text from page {}, but no proven table confirms it', used.page)
        when status = 'consistent' then 'Agrees with other manuals, but no page of its own confirms it'
        else 'Passes the checks, but no page and no consensus supports it'
    end as reason
from ubx.subject_tables as subjects
left join errors using (subject)
left join qc.custom_errors as custom using (subject)
left join (from graded where is_in_use) as used using (subject)
left join (from graded where is_best_delivered and not is_in_use) as replaced using (subject)
left join ubx.unsupported_readings as unsupported on used.reading_id = unsupported.reading_id
