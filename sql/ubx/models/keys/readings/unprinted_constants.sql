-- One constant that an extraction gives a key, and that the key's table of constants in the same manual lacks.
with tables as (
    select subject, list(struct_pack(name, value, page, box) order by position) as printed
    from ubx.printed_constants
    where fault is null
    group by subject
)

select
    reading_id, keys.name as key_name, constants.name, value,
    coalesce(
        list_filter(printed, lambda p: upper(p.name) = constants.name)[1], list_filter(printed, lambda p: p.value = constants.value)[1]
    ) as nearest,
    coalesce(nearest['page'], printed[1].page) as page
from ubx.key_constants as constants
inner join ubx.stated_keys as keys using (reading_id)
inner join tables using (subject)
where len(list_filter(printed, lambda p: upper(p.name) = constants.name and p.value = constants.value)) = 0
