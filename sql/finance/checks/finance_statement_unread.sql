-- The reader found no table on the pages that are listed or titled for a statement, and an LLM may try.
-- severity: warn
-- on: finance.llm_pages
-- into: finance.subject_findings
select
    subject,
    format('The reader found no {} on {}.', finance_statement_name(statement), finance_pages(pages)) as message,
    pages[1] as page
from finance.llm_pages
inner join finance.subjects using (subject)
anti join finance.in_use using (subject)
where exists (from settings.extractors where domain = 'finance' and extractor <> 'reader')
