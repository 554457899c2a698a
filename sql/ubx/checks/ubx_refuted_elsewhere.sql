-- Another manual's page refutes this very layout, or does not print the message, and no page confirms it.
-- However many manuals agree, they may all be wrong together.
-- severity: error
-- on: ubx.reading_standings
-- into: ubx.vote_findings
with refutations as (
    select
        reading_id,
        format('page {} of {} refutes it ({})', page, manual, ubx_in_words(ubx_material(differences))) as refutation,
        len(list_filter(differences, lambda d: d.kind = 'shape')) > 0 as refutes_shape
    from ubx.page_ties
    inner join ubx.readings using (reading_id)
    where verdict = 'refutes'
    union all
    select reading_id, format('{} does not print the message', manual), true from ubx.invented_readings
),

-- A shape is refuted whatever its units; a wrong unit or version condemns only the readings that share it.
keyed as (
    select layout_id, shape, concat_ws(' ', shape, unit_hash, version, selector_value) as full_key
    from ubx.layout_facts
    inner join ubx.layouts using (layout_id)
),

refuted as (
    select message_key, case when refutes_shape then shape else full_key end as layout_key, min(refutation) as refutation
    from refutations
    inner join ubx.readings using (reading_id)
    inner join keyed using (layout_id)
    where origin = 'delivered'
    group by all
),

undecided as (
    select reading_id, message_key, unnest([shape, full_key]) as layout_key
    from ubx.reading_standings
    inner join keyed using (layout_id)
    where not (is_decided_by_page or is_printed_somewhere)
)

select reading_id, format('No page confirms this layout, and {}. Add the manual''s PDF to settle it', min(refutation)) as message
from undecided
inner join refuted using (message_key, layout_key)
group by reading_id
