-- One printing of a key in a manual: in the reference, or in a table of defaults.
with printed as (
    select manual, unnest(key_rows) as printed, generate_subscripts(key_rows, 1) as row_number
    from ubx.manuals
    inner join (select path as source_path, key_rows from raw.ubx_manuals) using (source_path)
)

select
    ubx_key_subject(manual, ubx_key_name(printed.key.name)) as subject,
    manual,
    ubx_key_name(printed.key.name) as name,
    row_number,
    printed.key as stated,
    ubx_key_in_words(printed.key) as cells,
    printed.is_default as is_default,
    printed.comment as comment,
    printed."default" as printed_default,
    printed.section as section,
    printed.doubts[1] as doubt,
    printed.page as page,
    printed.box as box
from printed
