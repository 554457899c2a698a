-- Whether two layouts differ in one fact (see ubx.layout_facts). Either side may be null.
create macro ubx_fact_differs(found, expected) as case coalesce(found.kind, expected.kind)
    when 'unit' then found.value <> expected.value
    when 'identity' then found.value <> expected.value
    when 'optional' then expected is null
    else found.value is distinct from expected.value
end;

-- What to call a fact that one layout lacks.
create macro ubx_absence(fact) as case when starts_with(fact.what, 'byte') then 'reserved or missing' else 'absent' end;

-- The facts in which two layouts differ, in payload order.
create macro ubx_differences(found_facts, expected_facts) as list_transform(
    list_filter(
        list_transform(
            list_sort(list_distinct(list_transform(found_facts || expected_facts, lambda fact: fact.position))),
            lambda place: {
                'found': list_filter(found_facts, lambda fact: fact.position = place)[1],
                'expected': list_filter(expected_facts, lambda fact: fact.position = place)[1]
            }
        ),
        lambda pair: ubx_fact_differs(pair.found, pair.expected)
    ),
    lambda pair: {
        'kind': coalesce(pair.found.kind, pair.expected.kind),
        'what': coalesce(pair.found.what, pair.expected.what),
        'found': coalesce(pair.found.wording, ubx_absence(pair.expected)),
        'expected': coalesce(pair.expected.wording, ubx_absence(pair.found)),
        'expected_row': pair.expected.row_number
    }
);

-- The differences that matter to decoding: all but scales, which are judged in ubx.details.
create macro ubx_material(differences) as list_filter(differences, lambda d: d.kind <> 'detail');

create macro ubx_in_words(differences) as nullif(
    array_to_string(
        list_transform(differences[1:4], lambda d: format('{} is {} instead of {}', d.what, d.found, d.expected)), '; '
    ) || case when len(differences) > 4 then format('; and {} more', len(differences) - 4) else '' end,
    ''
);
