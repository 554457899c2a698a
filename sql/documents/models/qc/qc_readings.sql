-- One reading with what supports it, or one document that has none. Of equal grades, the one with the fewest flagged
-- values and then the most verified comes first.
-- into: qc_documents.readings
select
    subject, reading_id, origin, extractor, line,
    coalesce(readings.path, subjects.path) as path,
    subjects.source_path,
    dense_rank() over (partition by subject order by flagged_count, trusted_count desc) as standing,
    case
        when reading_id in (select reading_id from documents.changes where not holds) then 'the page does not bear out its repair'
        when extractor <> 'person' and 2 * trusted_count < max(trusted_count) over (partition by subject)
            then 'another reading has over twice as many verified values'
    end as barred_because,
    case status_of_rest when 'verified' then 'source' when 'consistent' then 'printed' end as support,
    if(status_of_rest = 'verified', 'accepted', status_of_rest) as accepted_status,
    'its document' as place,
    coalesce(statuses.reason, schema_problem, 'It has no extraction. Add one with its name, or name an LLM in tieout.toml and give the collection a schema.') as reason
from documents.subjects as subjects
left join documents.readings as readings using (subject)
left join documents.reading_statuses as statuses using (reading_id)
