-- One of the collections, filings, manuals or files of claims that have the most subjects which are not trusted.
select
    domain, split_part(subject, '/', 2) as collection, histogram(status) as statuses,
    count(*) filter (status = 'flagged') as flagged_count,
    count(*) filter (status in ('consistent', 'unverified')) as unconfirmed_count
from qc.subjects
where starts_with(subject, domain || '/')
group by all
having flagged_count + unconfirmed_count > 0
order by flagged_count desc, unconfirmed_count desc, domain, collection
limit 12
