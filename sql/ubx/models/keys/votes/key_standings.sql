-- One version of a key, and how it stands in the vote on its name. Its `fingerprint` is its encoding and its unit, and
-- a unit that is left out counts as the commonest. A confirmed key has its page's. A page of any manual outranks the vote.
with usual_units as (
    select name, encoding, unit_key as usual_unit
    from ubx.key_ballots
    where unit_key is not null
    group by name, encoding, unit_key
    qualify row_number() over (partition by name, encoding order by count(*) desc, unit_key) = 1
),

readings as (
    select
        readings.*, ties.* exclude (reading_id, printed_unit_key),
        concat_ws(' ', encoding, coalesce(if(verdict = 'confirms', printed_unit_key, unit_key), usual_unit)) as fingerprint
    from ubx.key_readings as readings
    inner join ubx.key_ties as ties using (reading_id)
    left join usual_units using (name, encoding)
),

tallies as (
    select
        name, fingerprint, min(ballots.cells) as cells, count(*) as agreement_count, bool_or(is_on_page) as is_printed,
        sum(count(*)) over (partition by name)::bigint as total_count
    from ubx.key_ballots as ballots
    inner join (select reading_id, fingerprint from readings) using (reading_id)
    group by name, fingerprint
),

consensuses as (
    select name, fingerprint as consensus, cells as consensus_cells, agreement_count as consensus_count, total_count
    from tallies, settings.ubx
    where agreement_count >= consensus_manuals and agreement_count / total_count >= consensus_share
),

refutations as (
    select stated_name as name, fingerprint, min(manual) as refuting_manual
    from readings
    where origin = 'delivered' and verdict in ('refutes', 'invented')
    group by all
)

select
    readings.*,
    coalesce(is_printed, false) as is_printed_somewhere,
    coalesce(fingerprint = consensus, false) as is_in_consensus,
    consensus_cells, consensus_count, total_count, refuting_manual
from readings
left join (select name, fingerprint, is_printed from tallies) using (name, fingerprint)
left join consensuses using (name)
left join refutations using (name, fingerprint)
