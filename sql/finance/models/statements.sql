-- One statement of one filing, with its status and the reason for it. One that `is_waived` is published on a person's
-- word. `checked_status` is its status before the project's own checks.
-- columns: subject varchar, ticker varchar, filing varchar, scope varchar, statement varchar, checked_status varchar,
-- columns: status varchar, custom_error varchar, reason varchar, delivered_status varchar, reading_id varchar,
-- columns: origin varchar, path varchar, unit_text varchar, scale decimal(28,6), currency varchar, pages bigint[],
-- columns: source_path varchar, basis varchar, is_waived boolean, is_excluded boolean
select
    subject,
    subjects.ticker,
    subjects.filing,
    subjects.scope,
    subjects.statement,
    checked_status,
    statuses.status,
    custom_error,
    reason,
    statuses.delivered_status,
    statuses.reading_id,
    origin,
    in_use.path,
    unit_text,
    scale,
    currency,
    coalesce(subjects.source_pages, listed_pages) as pages,
    subjects.source_path,
    statuses.basis,
    is_waived,
    is_excluded
from finance.subjects
inner join qc_finance.statuses using (subject)
left join finance.in_use using (subject)
order by subject
