-- How well a label names a field. `coverage` is the share of the field's name that it has, and `precision` the share
-- of its own terms that the field explains. Terms of the field's description and parents close part of the gap to 1,
-- which only the field's very name scores.
create macro documents_score(coverage, precision, described, parents, is_ruled_out) as
    (1 - (1 - coverage * (0.55 + 0.25 * precision) - 0.2 * precision) * (1 - 0.16 * least(described,
        3) - 0.1 * least(parents, 2)))
    * if(is_ruled_out, 0.35, 1);

-- The shape of any number, date or duration gives one of these.
create macro documents_is_generic(term) as term in ('number', 'date', 'amount', 'term');

-- The steps of four points that a stretch across the page touches. Things that share one are in the same column.
create macro documents_steps(x0, x1) as range((x0 / 4)::int, (x1 / 4)::int + 1);

-- Equal, but for rounding to two places or to a ten-thousandth.
create macro documents_is_about(one, other) as abs(abs(one) - abs(other)) <= greatest(0.0051,
    abs(one) * 1e-4 * (abs(one) < 100)::int);

-- A JSON value as a sentence quotes it.
create macro documents_quoted(value) as if(length(value) > 80, left(value, 79) || '…', value);

-- `/a/0` gives the empty pointer, `/a` and `/a/0`.
create macro documents_pointer_and_parents(pointer) as
    [array_to_string(string_split(pointer, '/')[:depth], '/') for depth in range(1, len(string_split(pointer, '/')) + 1)];

-- The significant digits of a number or a date.
create macro documents_digits(text) as trim(regexp_replace(text, '\D', '', 'g'), '0');

-- Whether what lies from `x0` to `x1` is in a column: across its middle, or flush with the left side of its texts.
create macro documents_is_in_column(step, left_side, x0, x1) as
    step between (x0 / 4)::int and (x1 / 4)::int or coalesce(abs(x0 - left_side) < 2, false);

-- Whether a figure's unit is of another kind than the one that a field names. Drawings use A, L and W as mere letters.
create macro documents_is_other_unit(unit, units) as
    coalesce(units <> [] and unit not in ('A', 'L', 'W') and not list_contains(units, unit), false);

-- Whether OCR is sure enough of a line for it to stand against an extractor.
create macro documents_is_legible(doubt) as doubt < 0.08;
