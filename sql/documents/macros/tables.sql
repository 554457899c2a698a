-- The array whose table holds a field, or nothing for the table of documents.
create macro documents_array_of(field) as regexp_extract(field, '^.*/\*(/|$)').rtrim('/');

-- The keys of a pointer, joined as one name.
create macro documents_name(field, separator) as
    regexp_replace(array_to_string([key.replace('~1', '/').replace('~0', '~') for key in string_split(field,
        '/')[2:] if key <> '*'], separator), '\p{Cc}', ' ', 'g');

create macro documents_identifier(name) as '"' || replace(name, '"', '""') || '"';

create macro documents_literal(text) as '''' || replace(text, '''', '''''') || '''';
