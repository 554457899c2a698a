-- A document cannot be read, is not there although an extraction names it, or is claimed by different files.
-- severity: error
-- on: documents.records
-- into: qc_documents.subject_findings
select
    subject,
    case
        when source_path is null then format('{} is about {}, but {} has no such document. Add it, or correct the name.', path,
            document, collection)
        when is_disputed then format('Different files are named {} in {}. Remove or rename all but one.', document, collection)
        else format('{} cannot be read: {}. Replace or remove the file.', source_path, rtrim(problem, '.'))
    end as message,
    coalesce(source_path, path) as path
from documents.subjects
where is_disputed or problem is not null
    or source_path is null and subject in (select subject from documents.extractions where problem is null)
