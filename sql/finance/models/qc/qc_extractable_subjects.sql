-- One statement whose pages have figures.
-- into: qc.extractable_subjects
-- stored: never
select subject from finance.llm_pages where has_figures
