-- One thing that a PDF says of itself, such as its company or its period, and where it says so.
select path, mention.topic, mention.value, mention.place, mention.page, mention_number
from raw.finance_pdfs, unnest(mentions) with ordinality as said(mention, mention_number)
