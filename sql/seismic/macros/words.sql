-- Words in lower case, each between two spaces of its own, so that a phrase can be replaced whole.
create macro seismic_spaced(words) as
' ' || array_to_string(regexp_extract_all(lower(strip_accents(words)), '\pL+|\d+(?:[./]\d+)*'), '  ') || ' ';

create macro seismic_facets(terms) as [split_part(term, ':', 1) for term in terms if contains(term, ':')];

create macro seismic_lacking(wanted, terms) as [term for term in wanted if not list_contains(terms, term)];

-- Each run of figures with the word after it: '3 5 60 80 hz'. Of a resampling, the first of two is where it is from.
create macro seismic_amounts(spaced) as regexp_extract_all(
    regexp_replace(replace(regexp_replace(spaced, ' [23]  d ', '', 'g'), '  ', ' '), '(resampl\w*) (?:from )?([\d.]+) (?:(\pL+) )?to ', '\1 from \2 \3 to '),
    '(?:from )?\d[\d./]*(?: (?:to )?\d[\d./]*)*(?: \pL+)?'
);

-- A claim may leave out some of a step's figures, if each that it gives is whole and the only one in its unit.
create macro seismic_has_figures(said, stated) as said['figures'] = stated['figures'] or [
    amount for amount in said['amounts']
    if [one for one in stated['amounts'] if regexp_replace(one, '\d.*\d|\d', '') = regexp_replace(amount, '\d.*\d|\d', '')] <> [amount]
] = [];

-- What terms leave out of a text: its letters in order, its whole codes (KX04-12), its figures and its initials.
create macro seismic_wording(words, spaced) as {
    'letters': replace(regexp_replace(spaced, '(\d) ', '\1_', 'g'), ' ', ''),
    'codes': ' ' || array_to_string(regexp_extract_all(lower(words), '[^ [:punct:]]+(?:[-/.][^ [:punct:]]+)*'), ' ') || ' ',
    'figures': regexp_replace(regexp_replace(spaced, ' [23]  d ', '', 'g'), '[^\d./]+', ' ', 'g'),
    'amounts': seismic_amounts(spaced),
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

-- Does a label have each of a key's words? A header may cut one short, as in COIL RES.
create macro seismic_has_words(label, key_words) as key_words <> '' and [
    word for word in string_split(key_words, ' ')
    if not list_has_any(string_split(label, ' '), [word, left(word, 3), left(word, 4)])
] = [];

create macro seismic_is_label(label, key_words) as
seismic_has_words(label, key_words) and len(string_split(label, ' ')) = len(string_split(key_words, ' '));

-- ASCII words and figures between spaces. A pattern for the letters of all scripts takes milliseconds to compile, in each call.
create macro seismic_plain(words) as ' ' || array_to_string(regexp_extract_all(lower(words), '[a-z]+|\d+(?:\.\d+)*'), ' ') || ' ';
