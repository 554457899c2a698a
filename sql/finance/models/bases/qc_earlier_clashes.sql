-- One basis that release 0.1 gave a page that different files claim, from their bytes.
-- into: qc_finance.earlier_bases
with saved as (
    select
        concat('finance/', filing, '/page_', page) as subject,
        md5(string_agg(distinct saved_hashes[form], ' ' order by saved_hashes[form])) as earlier_basis
    from finance.ocr_files, range(1, 6) as forms(form)
    where concat('finance/', filing, '/page_', page) in (select subject from raw.finance_decisions)
    group by filing, page, form
)

select distinct subject, earlier_basis, true as is_same_task from saved
