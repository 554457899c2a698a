-- One hash of a statement's sources and one of its extractions, as release 0.1 could have taken them from the bytes of
-- today's files. Each kind of file may have been saved in any of the forms in `saved_hashes`. That release also kept
-- apart names whose accents are composed differently, and left out PDFs that it could not place: see `seen`.
with files as (
    select filing, null as subject, path, list_resize([content_hash], 5, content_hash) as saved_hashes,
        parse_filename(path) as name, named_filing is not null as is_named
    from finance.pdf_files
    union all
    select filing, null, path, saved_hashes, parse_path(path)[-2], true from finance.ocr_files
    union all
    select filing, subject, path, saved_hashes, parse_filename(path), true from finance.extraction_files where is_named_markdown
),

saved as (
    select filing, subject, seen, form, name <> nfc_normalize(name) as is_decomposed, saved_hashes[form] as hash
    from files, range(1, 6) as forms(form), (values ('all'), ('named'), ('composed'), ('decomposed')) as parts(seen)
    where filing in (select filing from finance.recorded_bases where not has_same_files)
        and (subject is not null or path in (select path from finance.source_files where is_used))
        and case seen when 'named' then is_named when 'all' then true else is_decomposed = (seen = 'decomposed') end
),

sources as (
    select filing, seen, md5(string_agg(hash, ' ' order by hash)) as hash, bool_or(is_decomposed) as is_decomposed
    from saved where subject is null
    group by filing, seen, form
),

extractions as (
    select subject, seen, string_agg(distinct hash, ' ' order by hash) as hash, bool_or(is_decomposed) as is_decomposed
    from saved where subject is not null
    group by subject, seen, form
)

select distinct
    subject,
    concat_ws('|', coalesce(sources.hash, md5('')), extractions.hash) as hashes,
    coalesce(extractions.is_decomposed, sources.is_decomposed, false) as missed_manifest
from (select distinct subject, filing from finance.recorded_bases where not has_same_files)
cross join (values ('all'), ('named'), ('composed'), ('decomposed')) as parts(seen)
left join (select distinct * from sources) as sources using (filing, seen)
left join (select distinct * from extractions) as extractions using (subject, seen)
where sources.hash is not null or extractions.hash is not null
