-- One statement that its filing does not have.
-- into: qc_finance.absent_subjects
select subject from finance.subject_bases anti join finance.subjects using (subject)
