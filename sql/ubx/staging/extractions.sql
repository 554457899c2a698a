-- One answer, review or logged failure that an LLM delivered. A file that names no manual is taken to be named after
-- it, or, if it is named after a message, to lie in a folder that is.
-- `definition_basis` is the hash by which the ledger knows its definition.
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
    if(definition is not null, records.path || ':' || record_number, null) as definition_id,
    if(definition is not null, ubx_definition_basis(definition), null) as definition_basis,
    ubx_layout_id(ubx_layout(definition)) as layout_id,
    definition.class_id || ' ' || definition.message_id as ids
from raw.ubx_extractions as records
inner join ubx.extracted_names on coalesce(requested_name, 'unnamed-' || record_number) = message
inner join ubx.extraction_files as files
    on records.path = files.path and records.manual_file is not distinct from files.manual_file
where record_number is not null
