-- A PDF that names messages but has no table that the reader can read, while there is no LLM to read it.
with read_by_llm as (
    select distinct split_part(subject, '/', 2) as manual from raw.ubx_attempts
)

select
    file_subject(path) as subject,
    path,
    content_hash as basis,
    format(
        '{} has no UBX message table that the built-in reader can read; a model in tieout.toml could try', path
    ) as message
from raw.ubx_manuals
where len(tables) = 0
    and ubx_manual_id(path) not in (select manual from read_by_llm)
    and not exists (from settings.extractors where domain = 'ubx' and extractor <> 'reader')
