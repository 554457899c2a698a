-- One vote's leading fingerprint before any repair, and whether it is a consensus. A broken reading counts in the
-- total and backs nothing, and an older manual whose page has another layout does not count.
with layout_counts as (
    select
        vote_id,
        fingerprint,
        layout_id,
        count(*) as ballot_count,
        count(*) filter (is_sound and discrepancy is null) as backing_count
    from ubx.ballots
    left join ubx.unit_dissents using (vote_id, layout_id)
    group by all
),

fingerprint_counts as (
    select
        vote_id,
        fingerprint,
        first(layout_id order by backing_count desc, layout_id) as layout_id,
        cast(sum(backing_count) as integer) as agreement_count,
        cast(sum(sum(ballot_count)) over (partition by vote_id) - coalesce(min(earlier_count), 0) as integer) as total_count
    from layout_counts
    left join ubx.earlier_pages using (vote_id, fingerprint)
    group by vote_id, fingerprint
)

select
    fingerprint_counts.*,
    agreement_count >= consensus_manuals and agreement_count / total_count >= consensus_share as is_consensus
from fingerprint_counts, settings.ubx
qualify row_number() over (partition by vote_id order by agreement_count desc, fingerprint) = 1
