-- A delivered layout that some manual's pages speak against, by its name and key. A wrong shape is wrong whatever its
-- units. Where fields were invented for a name that no manual prints, the key is `any`.
with refuted as (
    select
        message_key,
        case
            when list_contains(list_transform(differences, lambda d: d.kind), 'shape') then shape
            else in_full
        end as layout_key,
        format('page {} of {} refutes it ({})', page, manual, ubx_in_words(ubx_material(differences))) as refutation
    from ubx.page_ties
    inner join ubx.readings using (reading_id)
    inner join ubx.layout_keys using (layout_id)
    where verdict = 'refutes' and origin = 'delivered'
),

invented as (
    select
        message_key,
        case when is_empty or message_key in (select message_key from ubx.named_tables) then shape else 'any' end,
        format('{} does not print the message', manual)
    from ubx.invented_readings
    inner join ubx.layout_keys using (layout_id)
    where origin = 'delivered'
)

select message_key, layout_key, min(refutation) as refutation
from (from refuted union all from invented)
group by message_key, layout_key
