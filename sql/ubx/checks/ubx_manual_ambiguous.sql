-- Different PDFs have the same file name, so it is unknown which one an extraction means.
-- severity: error
-- on: ubx.manuals
-- into: qc_ubx.subject_findings
select subject, message, path from ubx.id_clashes
