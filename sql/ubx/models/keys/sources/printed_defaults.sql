-- One default that a manual prints for a key, as a raw value. It is evidence unless it has a `fault`. The names after
-- it, as in 0x03 (ERROR | WARNING), must make up the same value.
with parted as (
    select
        subject, row_number, section, printed_default, page, box, doubt, stated.data_type,
        regexp_extract(printed_default, '^([^(]*?)\s*(?:\((.*)\))?$', ['number', 'label']) as parts,
        string_split(replace(parts['label'], ' ', ''), '|') as labels
    from ubx.key_rows
    where is_default and printed_default not in ('-', '–')
),

constants as (
    select subject, name as label, value from ubx.printed_constants where fault is null
),

labelled as (
    select subject, row_number, bit_or(coalesce(value, case label when 'true' then 1 when 'false' then 0 end)) as named_value
    from (select subject, row_number, unnest(labels) as label from parted)
    left join constants using (subject, label)
    group by all
    having bool_and(value is not null or label in ('true', 'false'))
),

valued as (
    select
        *,
        ubx_whole_number(parts.number) as whole,
        if(regexp_full_match(parts.number, '-?\d+(\.\d+)?([eE][+-]?\d\d?)?'), try_cast(parts.number as double), null) as decimal_number
    from parted
    left join labelled using (subject, row_number)
)

select
    subject, row_number, section, printed_default, page, box,
    if(data_type[1] = 'R', decimal_number::varchar, whole::varchar) as value,
    case
        when doubt is not null then rtrim(doubt, '.')
        when value is null then 'It is not a number of the key''s type'
        when data_type[1] <> 'R' and not ubx_fits(whole, ubx_key_type_bits(data_type), data_type[1] = 'I')
            then 'It does not fit the key''s type'
        when named_value <> whole then format('The names after it make {}', named_value)
    end as fault
from valued
