-- One manual in a vote where manuals really differ, placed in its product lines: by the major number of its protocol
-- version, and by the line of its firmware. It `is_superseded` if a line has a later manual, and `is_replaced`
-- if that line's latest has another layout.
with contested as (
    select vote_id, fingerprint from ubx.candidates
    where is_established
    qualify count(*) over (partition by vote_id) > 1
),

releases as (
    select vote_id, manual, fingerprint, published, published_from, unnest([
        {
            'line': 'protocol ' || split_part(protocol_version, '.', 1),
            'number': try_cast(protocol_version as decimal(9, 4))
        },
        {'line': 'firmware ' || firmware_line, 'number': firmware_number}
    ], recursive := true)
    from ubx.final_ballots
    inner join contested using (vote_id, fingerprint)
    inner join ubx.manuals using (manual)
    where status <> 'flagged' and not is_waived
),

placed as (
    select
        *,
        coalesce(line is not null and number < first(number) over latest_first, false) as is_superseded,
        is_superseded and fingerprint <> first(fingerprint) over latest_first as is_replaced
    from releases
    window latest_first as (partition by vote_id, line order by number desc nulls last, fingerprint)
)

select
    vote_id,
    manual,
    fingerprint,
    published,
    published_from,
    bool_or(is_superseded) as is_superseded,
    bool_or(is_replaced) as is_replaced
from placed
group by all
