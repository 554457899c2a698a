-- The words of labels, as the choice of names reads them.

-- A label's words alone, without list marks, footnote marks or figures.
create macro finance_words(label) as trim(regexp_replace(
    regexp_replace(
        replace(strip_accents(lower(coalesce(label, ''))), '&', ' and '),
        '^\[.*\]$|[''’`]|^\s*([a-z]|[ivx]{1,4})[.)]\s|\(((see |refer )?notes?\b[^)]*|[a-z]|[ivx]{1,4})\)|\bnotes? \d+', '', 'g'
    ),
    '\PL+', ' ', 'g'
));

-- What a label names, without the remarks after it: "Total receivables, net of allowances" is "receivables".
create macro finance_head(label) as regexp_replace(
    finance_words(regexp_replace(label, '\([^)]*(\d|(?i:inclu|exclu))[^)]*(\)|$)|\([A-Z"“”]+&?[A-Z"“”]\)', '', 'g')),
    '^(total|less) | net( (of|less|includ\w+|and other)\b.*)?$| (less|at cost|includes|including|exclusive of|excluding)\b.*$',
    '', 'g'
);

-- A name made of the first few words that say something.
create macro finance_name_of(words, word_count) as array_to_string(list_filter(
    string_split(words, ' '), lambda word: word not in ('', 'a', 'an', 'and', 'at', 'for', 'from', 'in', 'of', 'on', 'the', 'to')
)[:word_count], '_');

create macro finance_has_stem(words, stems) as
    list_bool_or(list_transform(string_split(stems, ' '), lambda stem: contains(words, stem)));

-- Whether some words speak of the `basic` or the `diluted` figure, or of both.
create macro finance_variant(words) as
    nullif(concat_ws(' ', if(regexp_matches(words, 'basic|undiluted'), 'basic', null), if(regexp_matches(words, '\bdilut'), 'diluted', null)), '');
