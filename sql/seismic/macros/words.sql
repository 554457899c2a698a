-- Words in lower case, each between two spaces of its own, so that a phrase can be replaced whole.
create macro seismic_spaced(words) as
' ' || array_to_string(regexp_extract_all(lower(strip_accents(words)), '\pL+|\d+(?:[./]\d+)*'), '  ') || ' ';

create macro seismic_facets(terms) as [split_part(term, ':', 1) for term in terms if contains(term, ':')];

create macro seismic_lacking(wanted, terms) as [term for term in wanted if not list_contains(terms, term)];

-- What terms leave out of a text: its letters in order, its whole codes (KX04-12), its figures and its initials.
create macro seismic_wording(words, spaced) as {
    'letters': replace(regexp_replace(spaced, '(\d) ', '\1_', 'g'), ' ', ''),
    'codes': ' ' || array_to_string(regexp_extract_all(lower(words), '[^ [:punct:]]+(?:[-/.][^ [:punct:]]+)*'), ' ') || ' ',
    'figures': regexp_replace(regexp_replace(spaced, ' [23]  d ', '', 'g'), '[^\d./]+', ' ', 'g'),
    'initials': [
        array_to_string(regexp_extract_all(kept, ' ([^ \d])', 1), '')
        for kept in [spaced, regexp_replace(spaced, ' (of|and|the|for|de|du|la|fur|und) ', '', 'g')]
    ]
};

create macro seismic_abbreviates(terms, wording) as
[term for term in terms if length(term) < 2 or not contains(array_to_string(wording['initials'], ' '), term)] = [];

-- Two names that have other words may still be one name: as initials, run together, or with less of a version.
create macro seismic_may_be_one_name(said, stated, lacking, spare) as
seismic_abbreviates(lacking, stated) or seismic_abbreviates(spare, said)
or (regexp_matches(said['letters'], '[a-z]{4}') and contains(stated['letters'], said['letters']))
or (regexp_matches(stated['letters'], '[a-z]{4}') and contains(said['letters'], stated['letters']))
or not (regexp_matches(array_to_string(spare, ' '), '[^ \d./]') or regexp_matches(array_to_string(lacking, ' '), '\d'))
or [term for term in lacking if not contains(' ' || array_to_string(spare, ' '), ' ' || term || '.')] = [];

-- Terms have no order, so they do not show what a "not" is about, or which of two polarities goes with which.
create macro seismic_is_tangled(terms) as
list_contains(terms, 'not') or list_has_all(terms, ['amplitude:up', 'amplitude:down']) or list_has_all(terms, ['impedance:up', 'impedance:down']);
