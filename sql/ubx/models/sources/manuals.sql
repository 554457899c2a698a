-- One manual, known from an extraction, a PDF or both. It has no source_path where different PDFs claim its id.
-- A copy of a PDF under another name is left out, unless an extraction names it.
with pdfs as (
    select
        *,
        manual in (select manual from ubx.extracted_manuals) as has_extraction,
        count(distinct content_hash) over (partition by manual) as pdf_count
    from ubx.manual_files
    qualify row_number() over (partition by manual order by path) = 1
),

sources as (
    select * from pdfs
    where pdf_count = 1
    qualify has_extraction or row_number() over (partition by content_hash order by has_extraction desc, manual) = 1
),

named as (
    select
        manual,
        -- u-blox-F9-HPG-1.51_… and LAP120_… give a product line and a firmware number.
        regexp_extract(
            regexp_replace(upper(manual), '^U-?BLOX[-_ ]', ''),
            '^([^_]*?)[-_ ]?(\d{1,2})(?:\.(\d+)|(\d\d)_)', ['line', 'major', 'minor', 'packed_minor']
        ) as release
    from (select manual from ubx.extracted_manuals union select manual from sources)
)

select
    manual,
    manual in (select manual from ubx.extracted_manuals) as has_extraction,
    sources.path as source_path,
    sources.content_hash as source_hash,
    sources.has_outline,
    nullif(release.line, '') as firmware_line,
    try_cast(release.major || '.' || release.minor || release.packed_minor as decimal(9, 4)) as firmware_number,
    coalesce(
        sources.firmware, nullif(
            release.line, ''
        ) || ' ' || release.major || '.' || release.minor || release.packed_minor
    ) as firmware,
    sources.protocol_version,
    sources.published
from named
left join sources using (manual)
