-- What the comparisons share.

-- The trusted statuses are as good as each other. The longer names are those of `ubx.messages`.
create macro status_rank(status) as
    case
        when is_trusted(status) or status = 'single_source_verified' then 1
        when status = 'consistent' then 2
        when status in ('unverified', 'single_source') then 3
        else 4
    end;

create macro number_text(number) as regexp_replace(number::varchar, '\.0*$|(\.\d*[1-9])0+$', '\1');

create macro label_key(label) as regexp_replace(lower(coalesce(label, '')), '[^\pL\pN]', '', 'g');

create macro period_text(period_end, months) as concat(months || 'M to ', coalesce(period_end::varchar, 'no date'));

create macro amount_text(amount, value) as coalesce(number_text(amount), number_text(value) || ' in no known unit', '-');

create macro field_place(block, byte_offset) as
    concat('group ' || nullif(block, 0) || ', ', 'byte ', coalesce(byte_offset::varchar, '?'));
