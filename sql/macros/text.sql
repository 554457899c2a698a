-- Text from a document, on one line, with the marks that Markdown would act on escaped.
create macro markdown_text(text) as
    regexp_replace(regexp_replace(text, '\s+', ' ', 'g'), '([\\`*_\[\]<>|&~#])', '\\\1', 'g');

-- The subject that stands for a file. Like every subject's id, it has its accents composed.
create macro file_subject(path) as 'file:' || nfc_normalize(path);

-- A number without the zeros that end its fraction.
create macro number_text(number) as regexp_replace(number::varchar, '\.0*$|(\.\d*[1-9])0+$', '\1');

-- SQL for text in a CSV file: what a spreadsheet would run as a formula gets a leading apostrophe.
create macro csv_guarded(expression) as format('regexp_replace({}, ''^(\s*[=+@]|\s*-.*[^\d.,]|[\t\r])'', chr(39) || ''\1'')',
    expression);

-- A name as a path under the exports, or as one part of one.
create macro export_path(name) as regexp_replace(name, '[\\\p{Cc}]|^\.', '_', 'g');
