-- One usable reading of a key with what supports it, or one printed key that the extraction lacks. A consensus supports
-- nothing once the project's own checks withhold too many of its votes.
-- into: qc_ubx.readings
with kept_votes as (
    select name, fingerprint, count(*) as kept_count
    from ubx.key_standings
    semi join ubx.key_ballots using (reading_id)
    anti join (from qc_ubx.custom_errors where custom_error is not null) using (subject)
    group by all
),

readings as (
    select
        reading_id, subject, origin, extractor, arrival, path, key_id is null or data_type is null as is_empty,
        case
            when verdict = 'confirms' then 'source'
            when is_printed_somewhere then 'vote'
            when is_in_consensus and kept_count >= consensus_manuals and kept_count / total_count >= consensus_share then 'vote'
        end as support,
        'page ' || page as place
    from ubx.key_standings
    left join kept_votes using (name, fingerprint)
    cross join settings.ubx
    where is_usable

    union all by name

    select subject from ubx.key_bases where is_missing
)

select
    readings.*,
    source_path,
    case
        when reading_id is null then 'The manual has this key, but there is no reading of it'
        when support = 'source' then 'Matches the row on ' || place
        when support = 'vote' then 'Agrees with other manuals, but no page of its own confirms it'
        else 'Passes the checks, but no page and no consensus supports it'
    end as reason
from readings
inner join ubx.key_bases using (subject)
