-- One layout in a vote that has a canonical message, and its `difference` from the canonical layout.
with pairs as (
    select distinct vote_id, voted.layout_id, voted.fingerprint, winners.layout_id as canonical_layout_id,
        voted.fingerprint = winners.fingerprint as is_canonical
    from ubx.voted_layouts as voted
    inner join ubx.winners as winners using (vote_id)
)

select
    vote_id,
    pairs.layout_id,
    is_canonical,
    is_established,
    case when pairs.layout_id <> canonical_layout_id then ubx_in_words(list_filter(
        ubx_differences(found.facts, expected.facts), lambda d: d.kind in ('shape', 'unit', 'identity')
    )) end as difference
from pairs
inner join ubx.layout_facts as found using (layout_id)
inner join ubx.layout_facts as expected on canonical_layout_id = expected.layout_id
left join ubx.candidates using (vote_id, fingerprint)
