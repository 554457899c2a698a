-- One manual, known from an extraction, a PDF or both. It has no source_path where different PDFs claim its id.
-- A copy of a PDF under another name is left out, unless an extraction names it.
with pdfs as (
    select
        *,
        manual in (select manual from ubx.extracted_manuals) as has_extraction,
        manual in (select manual from ubx.extracted_manuals union select manual from ubx.key_extractions) as is_named,
        count(distinct content_hash) over (partition by manual) as pdf_count
    from ubx.manual_files
    qualify row_number() over (partition by manual order by path) = 1
),

sources as (
    select * from pdfs
    where pdf_count = 1
    qualify is_named or row_number() over (partition by content_hash order by is_named desc, manual) = 1
),

named as (
    select
        manual,
        -- u-blox-F9-HPG-1.51_… and LAP120_… give a product line and a firmware number.
        regexp_extract(
            regexp_replace(upper(manual), '^U-?BLOX[-_ ]', ''),
            '^([^_]*?)[-_ ]?(\d{1,2})(?:\.(\d+)|(\d\d)_)', ['line', 'major', 'minor', 'packed_minor']
        ) as release
    from (
        select manual from ubx.extracted_manuals union select manual from ubx.key_extractions union select manual from sources
    )
),

-- Where the file name gives no firmware the cover may: HPS 1.20 is of the line that other names call F9-HPS.
covers as (
    select
        manual,
        min(line) as cover_line,
        try_cast(regexp_extract(firmware, '\d+\.\d+') as decimal(9, 4)) as cover_number
    from sources
    semi join (from named where release.line = '') using (manual)
    inner join (select distinct release.line as line from named where release.line <> '')
        on ends_with(ubx_words(line), ubx_words(regexp_extract(firmware, '^(.+) \d', 1)))
    group by manual, firmware
    having count(*) = 1
)

select
    manual,
    manual in (select manual from ubx.extracted_manuals) as has_extraction,
    sources.path as source_path,
    sources.content_hash as source_hash,
    sources.has_outline,
    coalesce(cover_line, nullif(release.line, '')) as firmware_line,
    coalesce(cover_number, try_cast(release.major || '.' || release.minor || release.packed_minor as decimal(9, 4)))
        as firmware_number,
    coalesce(
        sources.firmware, nullif(
            release.line, ''
        ) || ' ' || release.major || '.' || release.minor || release.packed_minor
    ) as firmware,
    sources.protocol_version,
    sources.published,
    -- A document's number, as in UBX-21019746, starts with the year of its first revision.
    coalesce(
        sources.published, make_date(2000 + try_cast(regexp_extract(manual, '(?i)UBX-([12]\d)\d{6}(\D|$)', 1) as integer), 1, 1)
    ) as published_from
from named
left join sources using (manual)
left join covers using (manual)
