-- So many well-formed extractions differ from a PDF that it may be another revision than the one they were made from.
-- severity: warn
-- on: ubx.page_ties
-- into: qc_ubx.final_findings
with compared as (
    select subject, manual, coalesce(verdict, 'refutes') = 'refutes' as differs
    from ubx.reading_votes
    inner join (select reading_id, subject from qc_ubx.graded_readings where is_best_delivered) using (reading_id)
    where is_decided_by_page and is_sound and origin = 'delivered'
),

counts as (
    select
        manual,
        count(*) filter (differs) as differing_count,
        count(*) as compared_count
    from compared
    group by manual
)

select
    subject,
    format(
        '{} of {} messages differ from the PDF of {}. It may be another revision than the one that was extracted: '
        || 'a document number does not fix the content',
        differing_count, compared_count, manual
    ) as message
from compared
inner join counts using (manual)
cross join settings.ubx
where differs and differing_count >= 5 and differing_count / compared_count >= other_revision_share
