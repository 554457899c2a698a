-- A vote in which manuals really differ, and the latest firmware's fingerprint: null if the order is unknown.
-- Versions are compared within a product line and dates across lines. Failing that, a layout that some line has
-- replaced is older than one that none has.
with contested as (
    select vote_id, fingerprint from ubx.candidates
    where is_established
    qualify count(*) over (partition by vote_id) > 1
),

releases as (
    select
        vote_id, fingerprint, published, firmware_line, firmware_number,
        try_cast(protocol_version as decimal(9, 4)) as protocol,
        floor(protocol) as protocol_line
    from ubx.final_ballots
    inner join contested using (vote_id, fingerprint)
    inner join ubx.manuals using (manual)
    where status <> 'flagged'
),

lines as (
    select
        *,
        coalesce(protocol < max(protocol) over same_protocol, false)
            or coalesce(firmware_line is not null and firmware_number < max(firmware_number) over same_firmware, false)
            as is_superseded,
        coalesce(protocol is not null and fingerprint <> first(fingerprint) over (same_protocol order by protocol desc, fingerprint)
            and protocol < max(protocol) over same_protocol, false)
            or coalesce(fingerprint <> first(fingerprint) over (same_firmware order by firmware_number desc, fingerprint)
            and firmware_line is not null and firmware_number < max(firmware_number) over same_firmware, false) as is_replaced
    from releases
    window same_protocol as (partition by vote_id, protocol_line), same_firmware as (partition by vote_id, firmware_line)
),

heads as (
    select vote_id, fingerprint, bool_or(is_replaced) over (partition by vote_id, fingerprint) as is_replaced
    from lines
    qualify not is_superseded
        and coalesce(published = max(published) filter (not is_superseded) over (partition by vote_id), true)
)

select
    vote_id,
    coalesce(
        ubx_only_value(list(heads.fingerprint)), ubx_only_value(list(heads.fingerprint) filter (not is_replaced))
    ) as latest_fingerprint
from (select distinct vote_id from contested)
left join heads using (vote_id)
group by vote_id
