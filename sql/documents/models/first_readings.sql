-- One extractor's own reading of a document: delivered, or an LLM's latest extraction.
-- into: qc.first_readings
select subject, extractor, reading_id
from documents.readings
where is_first_hand
qualify row_number() over (partition by subject, extractor order by reading_id desc) = 1
