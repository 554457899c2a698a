-- One file of extractions for each manual that it names, with what its path suggests where it names none.
select
    path,
    manual_file,
    dense_rank() over (order by path) as file_number,
    ubx_manual_id(manual_file) as named_manual,
    ubx_message_key(parse_filename(path, true)) as file_key,
    nfc_normalize(parse_path(path)[-2]) as folder,
    regexp_replace(nfc_normalize(parse_filename(path, true)), '_(anthropic|claude|gemini|openai|errors)$', '') as file_manual
from (select distinct path, manual_file from raw.ubx_extractions where record_number is not null)
