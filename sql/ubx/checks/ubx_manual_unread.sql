-- The reader can read no table of this manual, and no LLM is configured.
-- severity: error
-- on: ubx.manuals
-- into: qc_ubx.subject_findings
select subject, message, path from ubx.unread_manuals
