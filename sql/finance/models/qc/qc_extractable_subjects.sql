-- One statement whose pages have figures.
-- into: qc.extractable_subjects
-- stored: never
select subject from finance.model_pages where has_figures
