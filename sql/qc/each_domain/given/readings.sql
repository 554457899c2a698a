-- One version of a subject, with what supports it and a `reason` that says so. A row with no `reading_id` stands for a
-- reading that is missing.
-- stored: never
select
    null::varchar as subject,
    null::varchar as reading_id,  -- an attempt's reading has the attempt's id
    null::varchar as origin,  -- `delivered`, `attempt`, or the domain's word for what its reader extracted
    null::varchar as extractor,
    null::bigint as standing,  -- orders readings of one grade, where some are better than others
    null::bigint as arrival,  -- orders a subject's readings
    null::varchar as support,  -- `source`, or else `arithmetic`, `vote` or another word, or null for none
    null::varchar as reason,
    null::varchar as accepted_status,  -- its status once its errors are accepted, if that is less than `accepted`
    null::varchar as place,  -- where the source has it, such as "page 3"
    null::boolean as is_empty,  -- it holds nothing that could be published
    null::varchar as barred_because,  -- why it may be used only if there is no other
    null::varchar as path,
    null::bigint as line,
    null::varchar as source_path
where false
