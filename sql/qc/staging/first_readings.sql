-- One extractor's own reading of a subject, in a domain whose deliveries name their extractors.
-- stored: never
select null::varchar as subject, null::varchar as extractor, null::varchar as reading_id
where false
