-- Text from a document, on one line, with the marks that Markdown would act on escaped.
create macro markdown_text(text) as
    regexp_replace(regexp_replace(text, '\s+', ' ', 'g'), '([\\`*_\[\]<>|&~#])', '\\\1', 'g');
