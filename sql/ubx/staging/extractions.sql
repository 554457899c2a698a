-- One answer, review or logged failure that a model delivered. A file that names no manual is taken to be named after
-- it, or, if it is named after a message, to lie in a folder that is.
with records as (
    select
        * exclude (definition),
        ubx_layout(definition) as layout,
        coalesce(requested_name, nullif(definition.name, ''), 'unnamed-' || record_number) as message,
        parse_filename(path, true) as file_stem
    from raw.ubx_extractions
    where record_number is not null
)

select
    path,
    record_number,
    coalesce(
        ubx_manual_id(manual_file),
        case when ubx_message_key(file_stem) = ubx_message_key(message) then parse_path(path)[-2] end,
        regexp_replace(file_stem, '_(anthropic|claude|gemini|openai|errors)$', '')
    ) as manual,
    message,
    ubx_message_key(message) as message_key,
    extractor,
    kind,
    failure,
    problems,
    layout,
    ubx_layout_id(layout) as layout_id
from records
