-- One basis of release 0.1 that was made from today's files, with the pages that were listed then. They are hashed into
-- it, so the likely ones are tried: none, the extraction's, today's, and, where the manifest has since taken up an
-- approved change, each short run of pages nearby.
with moved as (
    select distinct subject, given_pages[1] as page
    from finance.subject_bases
    inner join raw.finance_attempts as attempts using (subject)
    where attempts.reading.pages = given_pages
),

tried as (
    select subject, unnest([null, cited_pages, given_pages]) as pages from finance.subject_bases
    union
    select subject, range(page + shift, page + shift + length)
    from moved, range(-30, 31) as shifts(shift), range(1, 4) as lengths(length)
)

select distinct subject, earlier_basis, if(missed_manifest and pages is not null, given_pages, pages) as pages
from finance.byte_hashes
inner join tried using (subject)
inner join finance.subject_bases using (subject)
inner join (select subject, earlier_basis from finance.recorded_bases) using (subject)
where earlier_basis = md5(concat_ws('|', hashes, pages::varchar))
