-- One statement of one filing, with its status and the reason for it. One that `is_waived` is published on a person's
-- word. `checked_status` is its status before the project's own checks.
with errors as (
    select
        subject,
        min(message) filter (explanation is null) as unexplained,
        min(explanation || ' ' || message) as explained
    from finance.subject_findings
    where severity = 'error'
    group by subject
),

rulings as (
    select
        subject,
        min(rtrim(acceptance, '.') || '. ' || message) as acceptance,
        first(message order by reading_id is null, message) filter (explanation is null) as open_error,
        min(message) filter (check_name = 'finance_filing_excluded') as exclusion
    from finance.used_findings
    where severity = 'error'
    group by subject
)

select
    subject,
    subjects.ticker,
    subjects.filing,
    subjects.scope,
    subjects.statement,
    case
        when acceptance is not null and open_error is null then 'accepted'
        when unexplained is not null then 'flagged'
        when explained is not null and in_use.status <> 'flagged' then 'accepted'
        else coalesce(in_use.status, 'unverified')
    end as checked_status,
    final_status(checked_status, custom_errors, basis) as status,
    custom_error(custom_errors, basis) as custom_error,
    case
        when exclusion is not null then exclusion
        when custom_reason(checked_status, custom_errors, basis) is not null
            then custom_reason(checked_status, custom_errors, basis)
        when acceptance is not null then coalesce(open_error, acceptance)
        when in_use.status = 'flagged' then first_error
        when coalesce(unexplained, explained) is not null then coalesce(unexplained, explained)
        when reading_id is null
            then format('No {} could be read in this filing.', finance_statement_name(subjects.statement))
        when in_use.status = 'accepted' then first_error
        when in_use.status = 'repaired' and extractor = 'person'
            then format('Corrected by a person, and matches {}.', finance_pages(subjects.source_pages))
        when in_use.status = 'repaired'
            then format('Read again from {}. As delivered: {}', finance_pages(subjects.source_pages), delivered_error)
        when in_use.status = 'verified'
            then format('Matches the statement on {}.', finance_pages(subjects.source_pages))
        when in_use.status = 'consistent' then format('Its sums hold. {}.', first_doubt)
        else first_doubt || '.'
    end as reason,
    if(
        unexplained is not null and origin <> 'attempt', 'flagged', coalesce(delivered_status, 'unverified')
    ) as delivered_status,
    reading_id,
    origin,
    path,
    unit_text,
    scale,
    currency,
    coalesce(subjects.source_pages, listed_pages) as pages,
    source_path,
    basis,
    acceptance is not null and open_error is null as is_waived,
    exclusion is not null as is_excluded
from finance.subjects as subjects
left join finance.in_use as in_use using (subject)
left join errors using (subject)
left join rulings using (subject)
left join qc.custom_errors as custom using (subject)
order by subject
