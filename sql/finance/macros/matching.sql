-- Pairing the rows and columns of a reading with those of its source.

-- A label without its case, punctuation and note numbers. A mark such as "[unlabelled subtotal]" is no label.
create macro finance_label_key(label) as trim(regexp_replace(
    regexp_replace(replace(strip_accents(lower(label)), '&', ' and '), '^\[.*\]$|\(notes? [^)]*\)', '', 'g'),
    '[^\pL\pN]+', ' ', 'g'
));

-- A company's name without its legal form, in capitals and with hyphens: ACME-WIDGETS.
create macro finance_short_name(company) as nullif(upper(replace(regexp_replace(
    finance_label_key(regexp_replace(company, '[.''’]', '', 'g')),
    '^the |( (and|its|subsidiaries|inc|incorporated|corp|corporation|company|co|ltd|limited|plc|llc|lp|nv|sa|ag|se|asa'
    || '|ab|oyj|berhad))+$',
    '', 'g'
), ' ', '-')), '');

create macro finance_letters(name) as regexp_replace(upper(name), '[^\pL\pN]', '', 'g');

-- From 0 to 1: the share of their words that two label keys have in common.
create macro finance_likeness(key_a, key_b) as if(
    key_a = '' or key_b = '',
    0,
    len(list_intersect(string_split(key_a, ' '), string_split(key_b, ' ')))
    / len(list_distinct(string_split(key_a || ' ' || key_b, ' ')))
);

-- Of pairs [a, b] listed best first, those whose a and b no better pair has taken.
create macro finance_one_to_one(pairs) as list_reduce(
    list_transform(pairs, lambda pair: [pair]),
    lambda taken, offered: if(
        len(list_filter(taken, lambda held: held[1] = offered[1][1] or held[2] = offered[1][2])) = 0,
        list_concat(taken, offered),
        taken
    )
);

-- Half of a figure's last printed unit.
create macro finance_half_unit(decimals) as (0.5 * pow(10, -decimals))::decimal(18, 9);

-- A figure in another unit, exactly. It is null if that is too large.
create macro finance_times(figure, factor) as try((figure::decimal(24, 6) * factor::decimal(19, 9))::decimal(28, 6));

-- A row with its figures in another unit, and with at most so many decimals.
create macro finance_rescaled(line, factor, most_decimals) as struct_update(line, cells := [
    struct_update(
        cell,
        value := finance_times(cell.value, factor),
        decimals := greatest(least(cell.decimals - round(log10(factor))::bigint, most_decimals), 0)
    )
    for cell in line.cells
]);
