-- An LLM can read any of them afresh.
-- into: qc.extractable_subjects
select subject from toy.subjects
