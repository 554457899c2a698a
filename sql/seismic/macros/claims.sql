-- Words in lower case, each between two spaces of its own, so that a phrase can be replaced whole.
create macro seismic_spaced(words) as
' ' || array_to_string(regexp_extract_all(lower(strip_accents(words)), '\pL+|\d+(?:[./]\d+)*'), '  ') || ' ';

create macro seismic_facets(terms) as [split_part(term, ':', 1) for term in terms if contains(term, ':')];

create macro seismic_lacking(wanted, terms) as [term for term in wanted if not list_contains(terms, term)];

-- Of several verdicts that must all hold, the highest counts.
create macro seismic_gravity(verdict) as case verdict when 'PASS' then 0 when 'NOT_FOUND' then 1 else 2 end;

-- How far a number may be from the truth. A whole number must be equal, unless the truth was measured or converted.
create macro seismic_allowance(half_digit, is_rounded, claimed_size, actual) as
1e-9 * abs(actual) + case
    when half_digit > 0 then half_digit * claimed_size
    when is_rounded then least(0.499 * claimed_size, 0.025 * abs(actual))
    else 0
end;

-- Dates are ISO text, as long as they are precise.
create macro seismic_date_relation(claimed, actual) as
case when starts_with(actual, claimed) then 'agrees' when starts_with(claimed, rtrim(actual, 'Z')) then 'silent' else 'differs' end;

create macro seismic_slashed(file_name) as '/' || ltrim(lower(replace(file_name, '\', '/')), '/');

-- A claim may leave out the folders or the extension, and may not add folders.
create macro seismic_file_relation(claimed, actual) as
case
    when ends_with(actual, claimed) or ends_with(regexp_replace(actual, '\.\w+$', ''), claimed) then 'agrees'
    when ends_with(claimed, actual) then 'silent'
    else 'differs'
end;

-- Every claimed term must be stated. A name that has other words is another name; other text differs only where it
-- has another term of the same facet.
create macro seismic_term_relation(kind, claimed, actual, lacking, spare) as
case
    when [term for term in claimed if not starts_with(term, 'generic:')] = [] or list_contains(spare, 'not') then 'silent'
    when lacking = [] then 'agrees'
    when kind = 'name' and spare <> [] then 'differs'
    when kind = 'choice' and list_has_any(seismic_facets(lacking), seismic_facets(actual)) then 'differs'
    else 'silent'
end;

-- A list in its own order, without repeats and nulls.
create macro seismic_once(items) as list_filter(items, lambda item, place: item is not null and list_position(items, item) = place);

-- A plain number as a JSON number, and anything else as a JSON string.
create macro seismic_json(shown) as if(regexp_full_match(shown, '-?(0|[1-9]\d*)(\.\d+)?'), try_cast(shown as json), to_json(shown));
