-- Of several verdicts that must all hold, the highest counts.
create macro seismic_gravity(verdict) as case verdict when 'PASS' then 0 when 'NOT_FOUND' then 1 else 2 end;

-- How far a number may be from the truth. A whole number must be equal, unless the truth was measured or converted.
create macro seismic_allowance(half_digit, is_rounded, claimed_size, actual) as
1e-9 * abs(actual) + case
    when half_digit > 0 then half_digit * claimed_size
    when is_rounded then least(0.499 * claimed_size, 0.025 * abs(actual))
    else 0
end;

-- Dates are ISO text, as long as they are precise. A claimed time is in UTC, or else it names no zone.
create macro seismic_date_relation(claimed, actual) as
case
    when not regexp_matches(actual, '^\d{4}(-|$)') then 'silent'
    when length(claimed) > 10 and regexp_matches(actual, ':\d\d(\.\d+)?[-+]\d\d(:?\d\d)?$') then case
        when starts_with(strftime(timezone('UTC', try_cast(actual as timestamptz)), '%Y-%m-%dT%H:%M:%S.%f'), claimed) then 'agrees'
        when starts_with(replace(actual, ' ', 'T'), claimed) then 'silent'
        else 'differs'
    end
    when starts_with(replace(actual, ' ', 'T'), claimed) then 'agrees'
    when starts_with(claimed, rtrim(replace(actual, ' ', 'T'), 'Z')) then 'silent'
    else 'differs'
end;

create macro seismic_slashed(file_name) as '/' || ltrim(lower(replace(file_name, '\', '/')), '/');

-- A claim may leave out the folders or the extension, and may not add folders.
create macro seismic_file_relation(claimed, actual) as
case
    when ends_with(actual, claimed) or ends_with(regexp_replace(actual, '\.\w+$', ''), claimed) then 'agrees'
    when ends_with(claimed, actual) then 'silent'
    else 'differs'
end;

-- A list in its own order, without repeats and nulls.
create macro seismic_once(items) as list_filter(items, lambda item, place: item is not null and list_position(items, item) = place);

-- A plain number as a JSON number, and anything else as a JSON string.
create macro seismic_json(shown) as if(regexp_full_match(shown, '-?(0|[1-9]\d*)(\.\d+)?'), try_cast(shown as json), to_json(shown));

-- What a coordinate scalar multiplies by: a negative one divides.
create macro seismic_scale(scalar) as if(scalar < 0, -1 / scalar, scalar);
