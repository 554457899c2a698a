-- One PDF that could be read, with the filing that its name gives and the first folder that it is in.
with folders as (
    select path, arg_max(parse_path(path[len(root) + 2:]), len(root)) as parts
    from raw.finance_pdfs, (select rtrim(unnest(pdfs), '/') as root from settings.finance)
    where starts_with(path, root || '/')
    group by path
)

select
    path,
    content_hash,
    finance_refiled(finance_filing_in(parse_filename(path, true)), ticker) as named_filing,
    if(len(parts) > 1, nfc_normalize(parts[1]), null) as folder
from raw.finance_pdfs
left join folders using (path)
left join finance.given_companies using (path)
where record_number is not null
