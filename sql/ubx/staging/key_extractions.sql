-- One configuration key that an LLM delivered. A file that names no manual is taken to be named after it. A key that
-- a file gives twice alike counts once.
with named as (
    select
        path,
        dense_rank() over (order by path) as file_number,
        record_number,
        coalesce(ubx_manual_id(manual_file), regexp_replace(
            nfc_normalize(parse_filename(path, true)), '(_(anthropic|claude|gemini|openai))?(_config)?(_keys)?$', ''
        )) as manual,
        ubx_key_name("key".name) as name,
        extractor,
        "key" as stated,
        ubx_key_basis("key") as key_basis,
        problems
    from raw.ubx_key_extractions
    where record_number is not null
)

select * from named
qualify row_number() over (partition by path, key_basis order by record_number) = 1
