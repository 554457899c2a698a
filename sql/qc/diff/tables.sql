-- The two sides of a comparison. Values are paired by subject and `key`, in the order of `position` where a key repeats,
-- and are equal if `compared` is, or else `value`. `item` is what a person is shown of the key.
create temp table compared_subjects (side varchar, domain varchar, subject varchar, status varchar);

create temp table compared_values (
    side varchar, domain varchar, subject varchar, key varchar, position bigint, item varchar, value varchar,
    compared varchar, status varchar
);

create temp view paired_values as
with numbered as (
    select
        * replace (coalesce(key, item) as key, coalesce(compared, value) as compared),
        row_number() over (partition by side, subject, coalesce(key, item) order by position, value) as occurrence
    from compared_values
)

select
    domain,
    subject,
    coalesce(later.item, earlier.item) as item,
    coalesce(later.position, earlier.position) as position,
    earlier.value as before,
    later.value as after,
    earlier.status as status_before,
    later.status as status_after,
    case when earlier.side is null then 'new' when later.side is null then 'lost' else 'changed' end as change,
    earlier.compared is distinct from later.compared as differs
from (from numbered where side = 'before') as earlier
full join (from numbered where side = 'after') as later using (domain, subject, key, occurrence);
