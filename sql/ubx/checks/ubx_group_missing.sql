-- The length is a sum with a varying term, but the fields only fill its constant part.
-- severity: error
-- on: ubx.layouts
-- into: ubx.structure_findings
select
    reading_id,
    format(
        'The length is {}, but only the {} fixed bytes are listed: a repeated group is missing',
        length_text,
        fixed_bytes
    ) as message,
    length_text as expected,
    fixed_bytes as found
from ubx.layouts
inner join ubx.readings using (layout_id)
where length_bytes is null
    and base_length_bytes = plain_bytes
    and len(group_sizes) = 0
    and regexp_matches(length_text, '[+*·×]')
