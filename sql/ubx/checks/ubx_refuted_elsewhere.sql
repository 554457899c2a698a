-- Another manual's page refutes this very layout, or does not print the message, and no page confirms it.
-- However many manuals agree, they may all be wrong together.
-- severity: error
-- on: ubx.refuted_layouts
-- into: ubx.vote_findings
with undecided as (
    select vote_id, message_key, layout_id, unnest([shape, in_full, 'any']) as layout_key
    from ubx.layout_standings
    inner join ubx.layout_keys using (layout_id)
    where not is_printed_somewhere
),

refuted as (
    select vote_id, message_key, layout_id, min(refutation) as refutation
    from undecided
    inner join ubx.refuted_layouts using (message_key, layout_key)
    group by all
)

select
    reading_id,
    format('No page confirms this layout, and {}. Add the manual''s PDF to settle it', refutation) as message
from ubx.reading_votes
inner join refuted using (vote_id, message_key, layout_id)
where is_usable and not is_decided_by_page
