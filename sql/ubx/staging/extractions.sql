-- One answer, review or logged failure that a model delivered. A file that names no manual is taken to be named after
-- it, or, if it is named after a message, to lie in a folder that is.
-- stored: never
select
    records.path,
    file_number,
    record_number,
    coalesce(named_manual, case when file_key = message_key then folder end, file_manual) as manual,
    message,
    message_key,
    extractor,
    kind,
    failure,
    problems,
    md5(to_json(definition)) as definition_id
from raw.ubx_extractions as records
inner join ubx.extracted_names on coalesce(requested_name, 'unnamed-' || record_number) = message
inner join ubx.extraction_files as files
    on records.path = files.path and records.manual_file is not distinct from files.manual_file
where record_number is not null
