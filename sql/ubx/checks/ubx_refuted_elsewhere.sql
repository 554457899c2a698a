-- Another manual's page refutes this very layout, or does not print the message, and no page confirms it.
-- However many manuals agree, they may all be wrong together.
-- severity: error
-- on: ubx.refuted_layouts
-- into: ubx.vote_findings
with undecided as (
    select reading_id, message_key, unnest([shape, in_full, 'any']) as layout_key
    from ubx.reading_standings
    inner join ubx.layout_keys using (layout_id)
    where not (is_decided_by_page or is_printed_somewhere)
)

select
    reading_id,
    format('No page confirms this layout, and {}. Add the manual''s PDF to settle it', min(refutation)) as message
from undecided
inner join ubx.refuted_layouts using (message_key, layout_key)
group by reading_id
