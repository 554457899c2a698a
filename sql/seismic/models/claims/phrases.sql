-- One row per phrase of the vocabulary and attribute that it applies to. Terms are in capitals, so none is replaced again.
with listed as (
    select attributes, terms, unnest(string_split(phrases, '|')) as phrase
    from seismic.terms
)

select
    attribute,
    seismic_spaced(phrase) as phrase,
    ' ' || upper(coalesce(terms, '')) || ' ' as meaning
from listed
inner join seismic.attributes as known
    on listed.attributes = '*' or list_contains(string_split(listed.attributes, ' '), attribute)
where known.type in ('name', 'choice', 'step')
