-- One of the fields that have the most values which are not trusted.
select
    'documents' as domain, collection, field,
    map {
        'verified': verified, 'repaired': repaired, 'accepted': accepted, 'consistent': consistent, 'unverified': unverified,
        'flagged': flagged
    } as statuses
from documents.fields
where flagged + consistent + unverified > 0
order by flagged desc, consistent + unverified desc, collection, field
limit 12
