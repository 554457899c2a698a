-- One answer, review or logged failure that a model delivered. A file that names no manual is taken to be named after
-- it, or, if it is named after a message, to lie in a folder that is.
with records as (
    select *, coalesce(requested_name, 'unnamed-' || record_number) as message
    from raw.ubx_extractions
    where record_number is not null
),

names as (
    select message, ubx_message_key(message) as message_key from (select distinct message from records)
),

files as (
    select
        path,
        manual_file,
        dense_rank() over (order by path) as file_number,
        ubx_manual_id(manual_file) as named_manual,
        ubx_message_key(parse_filename(path, true)) as file_key,
        parse_path(path)[-2] as folder,
        regexp_replace(parse_filename(path, true), '_(anthropic|claude|gemini|openai|errors)$', '') as file_manual
    from (select distinct path, manual_file from records)
)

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
    definition as definition_id
from records
inner join names using (message)
inner join files on records.path = files.path and records.manual_file is not distinct from files.manual_file
