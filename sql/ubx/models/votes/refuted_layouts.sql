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
),

versions as (
    select named.message_key, named.manual, pages, shape, version
    from ubx.named_tables as named
    semi join (from ubx.table_proofs where is_proven) using (table_id)
    inner join (select table_id, pages from ubx.printed_tables) using (table_id)
    inner join ubx.layout_keys using (layout_id)
    inner join ubx.layouts using (layout_id)
),

-- The fields of one printed table under the version of another.
mixed_up as (
    select
        stated.message_key,
        found.in_full,
        format('page {} of {} prints these fields as version {}, not {}', pages[1], manual, printed.version, claimed.version)
    from (select distinct message_key, layout_id from ubx.voted_layouts) as stated
    inner join ubx.layout_keys as found using (layout_id)
    inner join ubx.layouts as claimed using (layout_id)
    inner join versions as printed on stated.message_key = printed.message_key and found.shape = printed.shape
    where claimed.version <> printed.version
        and (stated.message_key, manual, claimed.version) in (select (message_key, manual, version) from versions)
)

select message_key, layout_key, min(refutation) as refutation
from (from refuted union all from invented union all from mixed_up)
group by message_key, layout_key
