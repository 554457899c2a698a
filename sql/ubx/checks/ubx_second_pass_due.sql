-- One manual alone has the message, no proven table confirms it, and an LLM is configured that could check it.
-- severity: warn
-- on: ubx.messages
-- into: qc_ubx.final_findings
select
    subject,
    'No other manual has this message, and neither a proven table nor a second pass confirms it' as message,
    pages[1] as page
from ubx.messages as messages
inner join ubx.winners using (vote_id)
inner join ubx.subject_pages using (subject)
where messages.status = 'single_source'
    and exists (from settings.extractors where domain = 'ubx' and extractor <> 'reader')
