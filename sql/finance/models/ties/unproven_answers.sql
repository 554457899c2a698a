-- One reading by an LLM that a proven table does not confirm in full. A table may add up and yet refute nothing, as
-- when its headings cannot be read.
select reading_id, filing, pages
from finance.readings
semi join (select reading_id from finance.reading_cells where not is_confirmed) using (reading_id)
where extractor not in ('reader', 'person')
