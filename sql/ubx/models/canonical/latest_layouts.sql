-- A vote in which manuals really differ, and the latest firmware's fingerprint: null if the order is unknown.
-- Versions are compared within a product line and dates across lines. Failing that, a layout that some line has
-- replaced is older than one that none has.
with releases as (
    select
        vote_id,
        fingerprint,
        bool_or(is_replaced) over (partition by vote_id, fingerprint) as is_outdated,
        not is_superseded
            and coalesce(
                published = max(published) filter (not is_superseded) over (partition by vote_id), true
            ) as may_be_latest
    from ubx.contested_releases
)

select
    vote_id,
    coalesce(
        ubx_only_value(list(distinct fingerprint) filter (may_be_latest)),
        ubx_only_value(list(distinct fingerprint) filter (may_be_latest and not is_outdated))
    ) as latest_fingerprint
from releases
group by vote_id
