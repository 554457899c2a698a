-- One field that has known answers, with how many of them the extractor `$1` has right, and the best of the others.
with others as (
    select collection, field, extractor as best_other, known as other_known, correct as other_correct
    from documents.extractors
    where extractor <> $1 and known > 0
    qualify row_number() over (partition by collection, field order by correct / known desc, extractor) = 1
)

select collection, field, known, correct, best_other, other_known, other_correct
from documents.extractors
left join others using (collection, field)
where extractor = $1 and known > 0
order by correct / known - coalesce(other_correct / other_known, 1), collection, field
