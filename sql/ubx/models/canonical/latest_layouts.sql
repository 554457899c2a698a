-- A vote in which manuals really differ, and the latest firmware's fingerprint: null if the order is unknown.
-- Versions are compared within a product line and dates across lines. Where manuals with no date leave that open, a
-- layout is the older if some line has replaced it, or if it has a dated cover and another layout is known to be in a
-- later manual than any that it is known in.
with dated as (
    select
        *,
        max(published_from) filter (not is_superseded) over (partition by vote_id) as latest_date,
        not is_superseded and coalesce(published >= latest_date, true) as may_be_latest
    from ubx.contested_releases
),

layouts as (
    select
        vote_id,
        fingerprint,
        bool_or(may_be_latest) as may_be_latest,
        bool_or(is_replaced) as is_replaced,
        count(published) > 0 and coalesce(max(published_from) < max(latest_date), false) as is_left_behind
    from dated
    group by vote_id, fingerprint
)

select
    vote_id,
    coalesce(
        ubx_only_value(list(fingerprint) filter (may_be_latest)),
        ubx_only_value(list(fingerprint) filter (may_be_latest and not is_replaced)),
        ubx_only_value(list(fingerprint) filter (may_be_latest and not is_replaced and not is_left_behind))
    ) as latest_fingerprint
from layouts
group by vote_id
