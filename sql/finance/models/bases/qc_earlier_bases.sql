-- One earlier basis of a statement under which records still stand. Its files say what they said, and the manifest
-- has no news: it lists the same pages, the ones last approved, or pages for a statement that had none.
-- into: qc_finance.earlier_bases
with earlier as (
    select subject, earlier_basis, pages from finance.recorded_bases where has_same_files
    union
    select subject, earlier_basis, pages from finance.byte_bases
),

approved as (
    select subject, arg_max(reading.pages, (created_at, attempt_id)) as approved_pages
    from raw.finance_attempts as attempts
    semi join earlier on attempts.subject = earlier.subject and attempts.basis = earlier_basis
    where len(reading.pages) > 0
    group by subject
),

judged as (
    select
        subject, earlier_basis, pages,
        finance_page_set(pages) is not distinct from finance_page_set(given_pages)
        or coalesce(finance_page_set(approved_pages) = finance_page_set(given_pages), false) as is_same_task
    from earlier
    inner join finance.subject_bases using (subject)
    left join approved using (subject)
)

select subject, earlier_basis, bool_or(is_same_task) as is_same_task
from judged
where is_same_task or pages is null
group by all
